import { expect, test } from 'vitest';
import { mayApprove } from '../../../../src/hosts/openclaw/chat/people.ts';

function ask({ paired = [], approvers = {}, ...config }, senderId = 'Ann') {
  const api = {
    runtime: { config: { current: () => config }, channel: { pairing: { readAllowFromStore: async () => paired } } },
  };
  return mayApprove(api, { settings: { approvers } }, { channel: 'chat', accountId: 'work', senderId });
}

const channel = (settings) => ({ channels: { chat: settings } });

test.each([
  ['an owner', { commands: { ownerAllowFrom: ['chat:ann'] } }],
  ['listed for commands', { commands: { allowFrom: { '*': ['ann'] } } }],
  ['listed for the channel', channel({ allowFrom: ['*', ' user:ANN '] })],
  ['listed for the account', channel({ accounts: { Work: { dm: { allowFrom: ['chat:ann'] } } } })],
  ['listed for a group', channel({ groups: { room: { allowFrom: ['ann'] } } })],
  [
    'in an access group',
    { ...channel({ allowFrom: ['accessGroup:ops'] }), accessGroups: { ops: { members: { chat: ['ann'] } } } },
  ],
  ['paired', { paired: ['ann'], commands: { ownerAllowFrom: ['chat:bo'] } }],
  ['in a group of approvers', { approvers: { oncall: { people: ['chat:ann'] } } }],
])('a sender who is %s may approve', async (_, config) => {
  expect(await ask(config)).toBe(true);
});

test.each([
  ['nothing is listed', {}],
  [
    'the channel is open',
    { ...channel({ dmPolicy: 'open', allowFrom: ['*'] }), commands: { allowFrom: { '*': ['*'] } } },
  ],
  ['that id is an owner on another channel', { commands: { ownerAllowFrom: ['other:ann'] } }],
  ['that id is listed on another channel', { channels: { other: { allowFrom: ['ann'] } } }],
  ['that id is listed for another account', channel({ accounts: { home: { allowFrom: ['ann'] } } })],
  ['commands are limited to others', { ...channel({ allowFrom: ['ann'] }), commands: { allowFrom: { chat: ['bo'] } } }],
])('a sender may not approve when %s', async (_, config) => {
  expect(await ask(config)).toBe(false);
});

test('a sender whose id is a star is not everybody', async () => {
  expect(await ask(channel({ allowFrom: ['*'] }), '*')).toBe(false);
});
