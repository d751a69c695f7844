// The commands in the files that schedulers and service managers read.
import type { Context } from '../../context.ts';
import { enter } from '../../state/enter.ts';
import type { CodePlace } from '../../syntax/unit.ts';
import { HOLE_START, soleHole } from '../../values/holes.ts';
import { madeFrom, slice, splitValue, type Value } from '../../values/value.ts';
import { summarize } from '../../values/widen.ts';
import { runInSh } from '../child.ts';

const SCHEDULE = String.raw`^\s*(?:${HOLE_START}.)?(?:@\w+|[^\s#]+(?:\s+\S+){4})`;

/** A crontab. The system's own have a user's name before each command. */
export function runTable(table: Value, hasUsers: boolean, place: CodePlace, context: Context): void {
  const start = new RegExp(SCHEDULE + (hasUsers ? String.raw`\s+\S+\s` : String.raw`\s`));
  for (const line of splitValue(table, '\n')) {
    const setting = /^\s*(\w+)\s*=\s*["']?(.*?)["']?\s*$/d.exec(line.text.slice(0, 400));
    const schedule = start.exec(line.text.slice(0, 400))?.[0];
    if (setting) {
      context.shell.setEnvironment(setting[1]!, slice(line, ...setting.indices![2]!), place, context);
    } else if (schedule !== undefined || (soleHole(line.text) && summarize([line]).origin !== 'opaque')) {
      runInSh(slice(line, schedule?.length ?? 0), context.via.at(-1)!, place, context);
    }
  }
}

/** A systemd unit, or a file of the same layout for a desktop or supervisord. Their quoting is nearly the shell's. */
export function runUnitFile(unit: Value, place: CodePlace, context: Context): void {
  const { home = '~' } = context.session.options;
  const text = unit.text.replace(/\\\r?\n/g, (match) => ' '.repeat(match.length));
  const values = (key: string) =>
    [...text.matchAll(new RegExp(String.raw`^[ \t]*(?:${key})[ \t]*=[ \t@:+!-]*(.*)`, 'dgm'))].map(({ indices }) => {
      const value = slice({ ...unit, text }, ...indices![1]!);
      return value.text.includes('%h') ? madeFrom([value], value.text.replaceAll('%h', home)) : value;
    });
  for (const folder of values('WorkingDirectory|Path|directory')) {
    enter([folder.text.trim()], context);
  }
  for (const command of values(String.raw`Exec\w*|command`)) {
    runInSh(command, context.via.at(-1)!, place, context);
  }
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** A launchd job. */
export function runPropertyList(list: Value, place: CodePlace, context: Context): void {
  const strings = (key: string) => {
    const start = list.text.indexOf(`<key>${key}</key>`);
    const end = list.text.indexOf('<key>', start + 1);
    const part = start === -1 ? '' : list.text.slice(start, end === -1 ? undefined : end);
    return [...part.matchAll(/<string>([^<]*)/dg)].map(({ 1: text, indices }) => {
      const typed = slice(list, start + indices![1]![0], start + indices![1]![1]);
      const decoded = text!.replace(/&(amp|lt|gt|quot|apos);/g, (_, name: string) => ENTITIES[name]!);
      return madeFrom([typed], decoded);
    });
  };
  for (const { text } of strings('WorkingDirectory')) {
    enter([text], context);
  }
  const [first, ...rest] = strings('ProgramArguments');
  const program = strings('Program')[0] ?? first;
  if (program) {
    context.shell.runProgram([program, ...rest], place, context);
  }
}
