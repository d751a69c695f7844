// Installs the agent hosts that the hook is tested in: node scripts/setup/agents.js
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './spawn.js';

const packages = [
  '@anthropic-ai/claude-code@2.1.358',
  '@openai/codex@0.177.4',
  '@google/gemini-cli@0.72.0',
  '@qwen-code/qwen-code@0.24.4',
];

const prefix = path.join(root, '.cache/tools/agents');
const stamp = path.join(prefix, '.installed');
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== packages.join(' ')) {
  console.error(`Installing ${packages.join(', ')} into .cache/tools/agents…`);
  const options = [
    '--prefix',
    prefix,
    '--save-exact',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  run(['npm', 'install', ...options, ...packages]);
  writeFileSync(stamp, packages.join(' '));
}
