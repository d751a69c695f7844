// Programs that hand a file to a scheduler or a service manager.
import type { Context, ShellCall, Status } from '../../context.ts';
import { fileContents, readStream, withFileContents } from '../../state/files.ts';
import { anyName } from '../../values/holes.ts';
import { hasOption, readOptions } from '../../values/options.ts';
import { literal, textsOf } from '../../values/value.ts';
import { inChild } from '../child.ts';
import { contentOf, locateFile } from '../locate.ts';
import { printOutput } from '../output.ts';
import type { SelfRunning } from '../schema.ts';
import { runTable } from './formats.ts';
import { runLater } from './written.ts';

export function runCrontab(call: ShellCall, context: Context): Status {
  const { options, operands } = readOptions(call.words, '-u');
  if (options.some(({ name }) => name !== '-u')) {
    printOutput(call, context);
    return undefined;
  }
  const file = operands[0]?.text ?? '-';
  const tables = file === '-' ? readStream(0, context) : fileContents(file, context);
  return inChild({ name: 'crontab', repeated: true, clears: true }, { ...context, streams: {} }, (inner) => {
    for (const table of tables) {
      runTable(withFileContents(table, context), false, call.place, inner);
    }
  });
}

export function runParts({ program, words, place }: ShellCall, context: Context): undefined {
  const parsed = readOptions(words, '-a -u', Infinity);
  for (const { text } of hasOption(parsed, '--test --list') ? [] : parsed.operands) {
    inChild({ name: program }, context, (inner) =>
      context.shell.runProgram([literal(`${text}/${anyName()}`)], place, inner),
    );
  }
}

/** systemctl and launchctl. Units that came with a package, and servers that are kept running, are not followed. */
export function runServiceManager(call: ShellCall, context: Context): undefined {
  const parsed = readOptions(call.words, '-t -p -H -M', Infinity);
  const [verb, ...names] = textsOf(parsed.operands);
  const isLaunchd = call.program === 'launchctl';
  const runner: Omit<SelfRunning, 'path'> = isLaunchd
    ? { by: 'launchd', format: 'plist' }
    : { by: 'systemd', format: 'unit' };
  const folder = hasOption(parsed, '--user')
    ? `${context.session.options.home}/.config/systemd/user`
    : '/etc/systemd/system';
  for (const name of /^(?:(?:re)?start|enable|link|load|bootstrap)$/.test(verb ?? '') ? names : []) {
    const isPath = isLaunchd || name.includes('/');
    const unit = isPath ? name : `${folder}/${name.replace(/\.(?:service|timer)$/, '')}.service`;
    for (const file of locateFile(unit, context)) {
      const content = contentOf(file, context);
      if (content && (isPath || !/^Restart=(?!no)/m.test(content.text))) {
        runLater({ ...runner, file: file.path }, file.path, content, call.place, context);
      }
    }
  }
  printOutput(call, context);
}
