// Code that the command leaves for a shell or a scheduler to pick up by itself.
import { readOptions } from '../values/options.ts';
import type { ShellCall, Context, Status } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { toCall } from '../call.ts';
import { contentsAt, fileContents, readStream, withFileContents } from '../state/files.ts';
import { ownValues } from '../state/variables.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { holeText, soleHole } from '../values/holes.ts';
import { literal, slice, splitValue } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { inChild } from './child.ts';
import { printOutput } from './output.ts';
import { runInShell } from './payloads.ts';
import { describe, runScriptFile } from './scripts.ts';

export function runStartupVariables(place: CodePlace, context: Context): void {
  if (context.expanding.includes('BASH_ENV')) {
    return;
  }
  const folders = ownValues('ZDOTDIR', context).map((folder) => ({ ...folder, text: `${folder.text}/.zshenv` }));
  // ENV is also a common name for a stage, such as `prod`.
  const files = [
    ...ownValues('BASH_ENV', context),
    ...ownValues('ENV', context).filter(({ text }) => /^\.?\/|\.sh$/.test(text)),
    ...folders,
  ];
  for (const file of files) {
    runScriptFile(file, place, { ...context, expanding: [...context.expanding, 'BASH_ENV'] });
  }
}

const STARTUP_FILE =
  /\/(?:\.(?:bashrc|bash_profile|bash_login|bash_logout|profile|zshrc|zshenv|zprofile)|etc\/(?:profile|rc\.local|crontab)|(?:cron\.\w+|spool\/cron(?:\/crontabs)?|profile\.d|\.git\/hooks)\/[^/]+|[^/]+\.service)$/;

/** A guarded call written into such a file runs later, where no gate sees it. */
export function runStartupFile(key: string, place: CodePlace, context: Context): void {
  if (!STARTUP_FILE.test(key.slice(-300))) {
    return;
  }
  const lines = contentsAt(key, context).flatMap((content) => splitValue(content, '\n'));
  const { mention } = summarize(
    lines
      .filter(({ text }) => !/^\s*#|\bcomplet(?:e|ion)\b/.test(text))
      .map((line) => ({ ...line, text: `\n${line.text.replace(/^\uFDD0./, '$&\n')}` })),
  );
  if (mention?.call) {
    recordBlindSpot(
      `The command writes a call into ${describe(key.slice(1))}, which is run later.`,
      mention,
      place,
      context,
    );
  }
}

export function runCrontab(call: ShellCall, context: Context): Status {
  const { options, operands } = readOptions(call.words, ['-u']);
  if (options.some(({ name }) => name !== '-u')) {
    printOutput(call, context);
    return undefined;
  }
  const file = operands[0]?.text ?? '-';
  const tables = file === '-' ? readStream(0, context) : fileContents(file, context);
  return inChild({ name: 'crontab', repeated: true, clears: true }, { ...context, streams: {} }, (inner) => {
    for (const line of tables.flatMap((table) => splitValue(withFileContents(table, context), '\n'))) {
      const schedule = /^\s*(?:\uFDD0.)?(?:@\w+|[^\s#]+(?:\s+\S+){4})\s/.exec(line.text.slice(0, 400))?.[0];
      if (schedule !== undefined || (soleHole(line.text) && summarize([line]).origin !== 'opaque')) {
        runInShell(slice(line, schedule?.length ?? 0), 'crontab', call.place, inner);
      }
    }
  });
}

export function runParts({ program, words, place }: ShellCall, context: Context): Status {
  const { options, operands } = readOptions(words, ['-a', '-u'], Infinity);
  const anyName = holeText({ typed: '*', origin: 'glob', plain: true });
  for (const { text } of options.some(({ name }) => name === '--test' || name === '--list') ? [] : operands) {
    inChild({ name: program }, context, (inner) =>
      context.shell.runProgram(toCall([literal(`${text}/${anyName}`)], place), inner),
    );
  }
  return undefined;
}
