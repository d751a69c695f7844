import path from 'node:path';
import { addEntries, pinVariables, removeEntries } from '../hook/install/entries.ts';
import { SettingsFile } from '../hook/install/file.ts';
import type { Hook, Setup } from '../hook/types.ts';
import { hooks, hostVariables } from '../hosts/list.ts';
import { defineReasons, type Reason, say, verbatim } from '../model/reason.ts';
import { pluginRoot } from '../settings/paths.ts';
import { escapeInvisible } from '../text/escape.ts';
import type { CliContext } from './context.ts';
import { chooseHook, readSetup } from './hook.ts';
import { parseArguments } from './usage.ts';

const help = `Usage: cloud-hitl install HOST
       cloud-hitl uninstall HOST

Puts the gate's hook into a host's user settings, or takes it out. All else in them stays as it is.

Hosts:
${hooks.map(({ name, title }) => `  ${name.padEnd(8)}${title}`).join('\n')}
`;

const text = defineReasons('install', {
  installed: { en: 'The gate is now in {file}.', zh: '审批关卡已写入 {file}。' },
  already: { en: 'The gate is already in {file}.', zh: '{file} 中已有审批关卡。' },
  next: {
    en: 'Start {host} afresh, then run "cloud-hitl doctor".',
    zh: '请重新启动 {host}，然后运行“cloud-hitl doctor”。',
  },
  removed: {
    en: 'The gate is out of {file}. Its settings and records are kept.',
    zh: '已从 {file} 中移除审批关卡，其设置和记录仍然保留。',
  },
  absent: { en: 'The gate is not in {file}.', zh: '{file} 中没有审批关卡。' },
  passing: {
    en: 'This copy is in a cache that npx may empty. Install the package with "npm install --global" first.',
    zh: '当前副本位于 npx 可能清理的缓存中。请先用“npm install --global”安装此软件包。',
  },
  windows: {
    en: 'The hook needs a POSIX shell to fail closed. On Windows, install the host and the gate in WSL.',
    zh: '钩子需要 POSIX shell 才能在出错时拦截调用。在 Windows 上，请在 WSL 中安装宿主和审批关卡。',
  },
});

export async function runInstall(argv: string[], context: CliContext): Promise<number> {
  return edit(argv, context, (hook, file, { settingsError, language }) => {
    if (process.platform === 'win32' || pluginRoot.split(path.sep).includes('_npx')) {
      throw new Error(say(text(process.platform === 'win32' ? 'windows' : 'passing'), language));
    }

    addEntries(file, hook, pinVariables(hostVariables, context));
    return [
      text(file.save() ? 'installed' : 'already', { file: file.path }),
      ...(settingsError ? [verbatim(settingsError)] : []),
      ...(hook.trustStep ? [hook.trustStep] : []),
      text('next', { host: hook.title }),
    ];
  });
}

export async function runUninstall(argv: string[], context: CliContext): Promise<number> {
  return edit(argv, context, (hook, file) => {
    removeEntries(file, hook);
    return [text(file.save() ? 'removed' : 'absent', { file: file.path })];
  });
}

function edit(
  argv: string[],
  context: CliContext,
  change: (hook: Hook, file: SettingsFile, setup: Setup) => Reason[],
): number {
  const { values, positionals } = parseArguments({
    args: argv,
    options: { help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (values.help) {
    context.stdout.write(help);
    return 0;
  }

  const hook = chooseHook(positionals);
  const setup = readSetup(context);
  for (const line of change(hook, new SettingsFile(hook.settingsFile(context)), setup)) {
    context.stdout.write(`${escapeInvisible(say(line, setup.language))}\n`);
  }

  return 0;
}
