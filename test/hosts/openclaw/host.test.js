import { expect, test } from 'vitest';
import { classify } from '../../../src/classify/action.ts';
import { readToolCall } from '../../../src/hosts/openclaw/tools/read.ts';
import { createHome, emptyHome, protectionOf } from '../../helpers/classify.js';

test.each([
  [
    'OPENCLAW_HOME',
    { 'bot/.openclaw/openclaw.json': {} },
    { OPENCLAW_HOME: '~/bot' },
    '~/bot/.openclaw',
    'openclaw.json',
  ],
  ['the former folder', { '.clawdbot/clawdbot.json': {} }, {}, '~/.clawdbot', 'clawdbot.json'],
])('the config and the audit key are protected under %s', (_, files, inheritedEnv, state, config) => {
  const { home } = createHome(Object.fromEntries(Object.entries(files).map(([name, text]) => [`other/${name}`, text])));
  const options = { home: `${home}/other`, inheritedEnv };
  expect(
    [`cat ${state}/${config}`, `cat ${state}/cloud-hitl/signing-key.jwk`].map((command) =>
      protectionOf(command, options),
    ),
  ).toEqual(['ask', 'ask']);
});

test.each([
  ['sessions_spawn', { runtime: 'acp', task: 'tidy up' }, 'ask'],
  ['sessions_spawn', { task: 'tidy up' }, undefined],
  ['sessions_send', { message: '/hitl approve K7' }, 'deny'],
  ['apply_patch', { command: '*** Begin Patch\n*** Update File: ../openclaw.json\n@@\n-a\n+b\n*** End Patch' }, 'ask'],
])('the tool %s with %j has the protection %s', (toolName, params, protection) => {
  const { actions } = readToolCall({ toolName, params }, { run: { cwd: emptyHome.cwd } });
  expect(actions.flatMap((action) => classify(action, emptyHome).findings)[0]?.protection).toBe(protection);
});
