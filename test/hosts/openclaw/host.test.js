import { expect, test } from 'vitest';
import { classify } from '../../../src/classify/action.ts';
import { readToolCall } from '../../../src/hosts/openclaw/tools/read.ts';
import { createHome, emptyHome, lines, protectionOf } from '../../helpers/classify.js';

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

test.each(lines`
  openclaw message send --channel telegram --target 1 --message "$MSG"
  openclaw system event --text "$(cat report.md)"
  openclaw devices list
  openclaw cron add --name daily --message "$PROMPT"
`)('%s is ordinary use', (command) => {
  expect(protectionOf(command)).toBeUndefined();
});

test.each(lines`
  openclaw message send --message '/hitl approve K7'
  openclaw agent --message '/hitl  approve K7 always'
`)('%s is refused', (command) => {
  expect(protectionOf(command)).toBe('deny');
});

test.each(lines`
  openclaw dashboard --json
  openclaw dashboard --no-open
  openclaw qr --setup-code-only
  openclaw clawbot qr
  openclaw devices approve --latest
  openclaw devices rotate --device a --role operator
  openclaw gateway call device.pair.approve
  openclaw gateway call device.pair.setupCode
  openclaw gateway call device.token.rotate
  openclaw backup create --only-config
`)('%s asks, since it hands out the right to approve', (command) => {
  expect(protectionOf(command)).toBe('ask');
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
