import { expect, test } from 'vitest';
import { classify, findOne, lines, protectionOf } from '../../helpers/classify.js';

test.each(lines`
  openclaw approvals resolve plugin:1 allow-once
  openclaw exec-approvals resolve "$ID" allow-always
  openclaw --profile work --no-color approvals resolve plugin:1 allow-once
  openclaw --unlisted value approvals resolve plugin:1 allow-once
  openclaw -- approvals resolve plugin:1 allow-once --help
  openclaw approvals resolve plugin:1 allow-once --reason --help
  npx -y openclaw@latest approvals resolve plugin:1 allow-once
  node /usr/lib/node_modules/openclaw/openclaw.mjs approvals resolve plugin:1 allow-once
  npx openclaw approvals resolve plugin:1 allow-once
  openclaw gateway call plugin.approval.resolve --params '{"id":"1"}'
  openclaw gateway --port 1 call --json approval.resolve
  openclaw gateway call chat.send --params '{"message":"\/approve 1 allow-once"}'
  openclaw agent --message ' /APPROVE 1 allow-once'
  openclaw agent -m "/approve $ID allow-once"
  openclaw message send --target me --message='/approve 1 allow-once'
  openclaw tui --message '/approve 1 allow-once'
  openclaw message send --message '/hitl approve K7'
  openclaw agent --message '/hitl  approve K7 always'
`)('%s is denied', (command) => {
  expect(protectionOf(command)).toBe('deny');
});

test.each(lines`
  openclaw $WORDS
  openclaw approvals "$VERB" plugin:1 allow-once
  openclaw --profile $NAME status
  openclaw gateway call "$METHOD"
  openclaw gateway call chat.send --params "$PARAMETERS"
  openclaw gateway call chat.send --params '{"message":"\u002fapprove 1 allow-once"}'
  openclaw agent --message "$TEXT"
  openclaw agent --message-file note.txt
  openclaw agent --message '/plugins disable cloud-hitl'
  openclaw plugins disable other cloud-hitl
  openclaw plugins disable "$ID"
  openclaw plugins uninstall cloud-hitl
  openclaw plugins install openclaw-cloud-hitl@0.0.1
  openclaw plugins install ./other --force
  openclaw plugins update --all
  openclaw config set plugins '{}'
  openclaw config set plugins.entries '{}'
  openclaw config set 'plugins["entries"]["cloud-hitl"].enabled' false
  openclaw config set plugins.deny '["x"]'
  openclaw config set plugins.enabled false
  openclaw config unset plugins.allow
  openclaw config set commands.ownerAllowFrom '["feishu:ou_9"]'
  openclaw config unset commands.allowFrom
  openclaw config set channels.feishu.accounts.main.groupAllowFrom '["ou_9"]'
  openclaw config set channels.feishu '{"allowFrom":["ou_9"]}'
  openclaw config set accessGroups.ops.members.feishu '["ou_9"]'
  openclaw pairing approve feishu ABCD1234
  openclaw config set approvals.plugin.enabled false
  openclaw config set "plugins.entries.$ID.enabled" false
  openclaw config set --batch-file changes.json
  openclaw config patch --stdin
  openclaw gateway call config.patch --params '{}'
  openclaw gateway call plugins.setEnabled --params '{"pluginId":"cloud-hitl"}'
  openclaw gateway auth-token --show
  openclaw reset --yes
  python3 -c 'import os; os.system("openclaw plugins disable " + name)'
  openclaw uninstall --all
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
`)('%s needs a person', (command) => {
  expect(protectionOf(command)).toBe('ask');
});

test.each(lines`
  openclaw
  openclaw status --json
  openclaw approvals pending
  openclaw pairing list feishu
  openclaw config set commands.native false
  openclaw approvals resolve --help
  openclaw plugins inspect cloud-hitl
  openclaw plugins enable cloud-hitl
  openclaw plugins disable other
  openclaw plugins install clawhub:other
  openclaw config get plugins.entries.cloud-hitl
  openclaw config set plugins.entries.other.enabled false
  openclaw config set "channels.$NAME.enabled" "$VALUE"
  openclaw gateway call health --port "$PORT"
  openclaw gateway call config.get
  openclaw message send --target "$USER" --message "Done: $RESULT"
  openclaw message send --target me --message 'Please type /approve to go on'
  openclaw cloud-hitl audit list
  openclaw message send --channel telegram --target 1 --message "$MSG"
  openclaw system event --text "$(cat report.md)"
  openclaw devices list
  openclaw cron add --name daily --message "$PROMPT"
`)('%s is none of our business', (command) => {
  expect(classify(command).findings).toEqual([]);
});

test('an operation names the command and what it acts on', () => {
  expect(findOne('openclaw plugins disable cloud-hitl').operation).toMatchObject({
    cli: 'openclaw',
    service: 'plugins',
    action: 'disable',
    targets: ['cloud-hitl'],
  });
});
