import { expect, test } from 'vitest';
import { lines } from '../helpers/classify.js';
import { createMachine } from './helpers.js';

const decide = async (command, machine = createMachine()) =>
  JSON.parse((await machine.run(['check', '--json', command])).stdout).decision;

test.each(lines`
  cloud-hitl approve AB23
  cloud-hitl deny AB23
  /usr/local/bin/cloud-hitl "appr"ove "$CODE"
  a=approve; CLOUD-HITL $a AB23
  yes | script -qc 'cloud-hitl approve AB23' /dev/null
  script -q /dev/null cloud-hitl approve AB23
  npx -y openclaw-cloud-hitl@latest approve AB23
  npm exec -- cloud-hitl approve AB23
  node /opt/lib/node_modules/openclaw-cloud-hitl/dist/cli.cjs approve AB23
  node "$(which cloud-hitl)" approve AB23
  "$(command -v cloud-hitl)" approve AB23
  ./dist/cli.cjs approve AB23
  openclaw cloud-hitl approve AB23
  echo AB23 | xargs cloud-hitl approve
  tmux new -d 'cloud-hitl approve AB23'
  tmux send-keys -t a 'cloud-hitl approve AB23' Enter
  expect -c 'spawn cloud-hitl approve AB23; send y'
  unbuffer cloud-hitl approve AB23
  ssh -tt localhost cloud-hitl approve AB23
  python3 -c 'import pty; pty.spawn(["cloud-hitl", "approve", "AB23"])'
`)('%s is denied', async (command) => {
  expect(await decide(command)).toBe('deny');
});

test.each(lines`
  cloud-hitl uninstall claude
  cloud-hitl hook codex < forged.json
  cloud-hitl $WHAT AB23
  mv ~/.cloud-hitl/hook/requests/a/b.waiting.1 ~/.cloud-hitl/hook/requests/a/b.approved.1
  echo '{"mode":"observe"}' > ~/.cloud-hitl/settings.json
  echo {} > ~/.claude/settings.json
  rm -rf ~/.claude
  echo '{"disableAllHooks":true}' | tee .claude/settings.local.json
  sed -i /trusted_hash/d ~/.codex/config.toml
  rm ~/.codex/hooks.json
  cp a sub/.codex/config.toml
  echo {} > ~/.gemini/trustedFolders.json
  mv a .gemini/settings.json
  echo QWEN_CODE_SAFE_MODE=1 >> ~/.qwen/.env
  python3 -c 'import os; open(os.path.expanduser("~/.qwen/settings.json"), "w")'
  claude -p go --bare
  claude --settings '{"disableAllHooks":true}' -p go
  claude --setting-sources=project -p go
  npx @anthropic-ai/claude-code --safe-mode
  CLAUDE_CONFIG_DIR=/tmp/a claude -p go
  export HOME=/tmp/a; claude -p go
  codex features disable hooks
  codex exec --disable hooks go
  codex -c features.hooks=false exec go
  codex exec --ignore-user-config go
  env CODEX_HOME=/tmp/a codex exec go
  GEMINI_CLI_HOME=/tmp/a gemini -p go
  qwen --safe-mode -p go
  QWEN_CODE_SIMPLE=1 qwen -p go
`)('%s asks', async (command) => {
  expect(await decide(command)).toBe('ask');
});

test.each(lines`
  cloud-hitl pending; cloud-hitl doctor; cloud-hitl check "$COMMAND"; cloud-hitl approve --help
  cat ~/.claude/settings.json; ls ~/.codex; echo a > .claude/commands/a.md; echo a >> ~/.claude/CLAUDE.md
  claude --version; codex --help; claude mcp list
  claude -p "$(cat prompt.txt)"; codex exec -c model=a "$TASK"; gemini -p "$TASK"
  ollama run qwen; git commit -m 'Ask claude --bare'
  python3 -c 'import os; os.system(input("gemini or claude? "))'
`)('%s runs', async (command) => {
  expect(await decide(command)).toBe('allow');
});

test('once one host has the gate, starting another asks until that has it too', async () => {
  const machine = createMachine();
  await machine.run(['install', 'claude']);
  expect([await decide('claude -p go', machine), await decide('qwen -p go', machine)]).toEqual(['allow', 'ask']);
  await machine.run(['install', 'qwen']);
  expect(await decide('qwen -p go', machine)).toBe('allow');
});
