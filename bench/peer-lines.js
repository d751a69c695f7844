// cc-safety-net doing the job of `cloud-hitl check --jsonl`.
import { readFileSync } from 'node:fs';
import { checkCommand } from 'cc-safety-net/api';

const lines = readFileSync(0, 'utf8').trimEnd().split('\n');
console.log(lines.map((line) => JSON.stringify(checkCommand(JSON.parse(line)))).join('\n'));
