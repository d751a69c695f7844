import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { programs } from '../inputs.js';
import { median, run, within } from '../timing.js';

const ROUNDS = 61;

/** What one hook process adds to Node's own start. The contenders take turns, so that a busy moment slows them alike. */
export function measure() {
  // The service's time is the network's, so it is left out.
  mkdirSync(path.join(process.env.HOME, '.cloud-hitl'), { recursive: true });
  writeFileSync(path.join(process.env.HOME, '.cloud-hitl/settings.json'), '{"hitl": {"mode": "off"}}');
  return [
    ['A hook with no cloud call', 'git status && npm test 2>&1 | tail -20', 0.5],
    [
      'A hook that allows and records a read',
      'aliyun ecs DescribeInstances --RegionId cn-hangzhou | jq .TotalCount',
      1,
    ],
  ].map(([name, command, target]) => {
    const contenders = [
      [process.execPath, '-e', '0'],
      [...programs.ours, 'hook', 'claude'],
      [...programs.safetyNet, 'hook', '--coding-cli'],
    ];
    const rounds = Array.from({ length: ROUNDS }, (_, round) =>
      contenders.map((words) => timeHook(words, command, round)),
    );
    const [ours, peer] = [1, 2].map((index) => median(rounds.map((round) => round[index] - round[0])));
    console.log(`Node itself takes ${median(rounds.map(([bare]) => bare)).toFixed(1)} ms.`);
    return within(name, ours, peer, target);
  });
}

function timeHook(words, command, round) {
  const event = { session_id: 'bench', cwd: process.cwd(), hook_event_name: 'PreToolUse', permission_mode: 'default' };
  const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: `call-${round}` };
  const { ms, stdout } = run(words, JSON.stringify({ ...event, ...call }));
  if (stdout !== '') {
    throw new Error(`Expected "${command}" to pass, but got ${stdout}`);
  }

  return ms;
}
