import path from 'node:path';

const packages = path.resolve(import.meta.dirname, '../../../.cache/tools/agents/node_modules');
const key = 'made-up-key-for-a-scripted-model';
const quiet = { privacy: { usageStatisticsEnabled: false }, telemetry: { enabled: false } };

/** Each run has a network of its own, so the model can always take this port. */
export const modelPort = 18_080;
const url = `http://127.0.0.1:${modelPort}`;

// Qwen Code began as a fork of Gemini CLI.
const geminiFamily = {
  words: ['-p', 'go', '--approval-mode', 'yolo'],
  shell: (command) => ({ name: 'run_shell_command', args: { command } }),
  write: (file, content) => ({ name: 'write_file', args: { file_path: file, content } }),
};

/** How each host is started against the scripted model, and how that model names its tools. */
export const hosts = {
  claude: {
    bin: `${packages}/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    words: ['-p', 'go', '--permission-mode', 'manual', '--allowedTools', 'Bash,Write'],
    shell: (command) => ({ name: 'Bash', args: { command } }),
    write: (file, content) => ({ name: 'Write', args: { file_path: file, content } }),
    files: () => ({ '.claude/settings.json': { cleanupPeriodDays: 7 } }),
    env: (home) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_TMPDIR: `${home}/tmp`,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
    }),
  },
  codex: {
    bin: `${packages}/.bin/codex`,
    words: ['exec', '--skip-git-repo-check', '--sandbox', 'danger-full-access', 'go'],
    shell: (cmd) => ({ name: 'exec_command', args: { cmd } }),
    write: (file, content) => ({
      name: 'exec_command',
      args: { cmd: `apply_patch <<'E'\n*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch\nE` },
    }),
    files: () => ({
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features = { daemon_auto_start = false, daemon_updates = false, remote_plugin = false, apps = false }
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }
`,
    }),
    env: () => ({ SCRIPTED_KEY: key }),
  },
  gemini: {
    bin: `${packages}/.bin/gemini`,
    ...geminiFamily,
    files: () => ({
      '.gemini/settings.json': {
        ...quiet,
        // A fixed model, so that no routing request is made.
        model: { name: 'gemini-2.5-pro', disableLoopDetection: true },
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      },
    }),
    env: () => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key }),
  },
  qwen: {
    bin: `${packages}/.bin/qwen`,
    ...geminiFamily,
    files: () => ({
      '.qwen/settings.json': {
        ...quiet,
        security: { auth: { selectedType: 'openai' } },
        general: { enableAutoUpdate: false },
        memory: { enableManagedAutoMemory: false },
      },
    }),
    env: () => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key, OPENAI_MODEL: 'scripted' }),
  },
};
