// Installs the agent hosts that the hook is tested in: node scripts/setup/agents.js
import { installTools } from './install.js';
import { run } from './spawn.js';

const packages = [
  '@anthropic-ai/claude-code@2.1.358',
  '@openai/codex@0.177.4',
  '@google/gemini-cli@0.72.0',
  '@qwen-code/qwen-code@0.24.4',
];

const options = ['--save-exact', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];

installTools('agents', packages, (prefix) => run(['npm', 'install', '--prefix', prefix, ...options, ...packages]));
