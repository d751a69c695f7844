import type { Context } from '../context.ts';
import { recordRedirection } from '../findings.ts';
import { spend } from '../limits.ts';
import { cellOf, toBinding } from '../state/cells.ts';
import { contentsAt, fileContents } from '../state/files.ts';
import { fileKey } from '../state/keys.ts';
import { withoutFailedPaths } from '../state/own-folder.ts';
import type { CommandExpansionPart, ParsedScript, ProcessSubstitutionPart } from '../syntax/parse.ts';
import { innerUnit, respell, spelledBy } from '../syntax/unit.ts';
import { display, holeText, soleHole } from '../values/holes.ts';
import { EMPTY, literal, madeFrom, slice, type Value } from '../values/value.ts';
import { expandString } from './words.ts';

type Substitution = CommandExpansionPart | ProcessSubstitutionPart;

const LONGEST_DISPLAY = 200;

export function substituteCommand(part: CommandExpansionPart, context: Context): Value[] {
  // Each level of nesting makes the parser scan the text again.
  spend(part.text.length / 16);
  const { invocations } = context.session.findings;
  const start = invocations.length;
  const file = onlyRedirection(part.script);
  const outputs = file
    ? expandString(file, context).flatMap((path) => {
        recordRedirection(path, 'read', { unit: context.unit, position: part.pos }, context);
        return fileContents(path.text, context);
      })
    : context.shell.capture(context, (inner) => runInside(part, inner), part.text[1] === '{');
  const possible = outputs.length > 1 ? withoutFailedPaths(outputs, invocations.slice(start), context) : outputs;
  return possible.map((output) => toSubstituted(output, part, context));
}

/** An output without its last line ends. One that is all unknown is shown as the substitution was typed. */
function toSubstituted(output: Value, part: CommandExpansionPart, { unit }: Context): Value {
  let end = output.text.length;
  while (output.text[end - 1] === '\n') {
    end--;
  }
  const value = slice(output, 0, end);
  const hole = soleHole(value.text);
  if (!hole) {
    return value;
  }
  const typed = part.text.length > LONGEST_DISPLAY ? '$(…)' : display(part.text);
  return madeFrom([value, spelledBy(unit, part, value.text)], holeText({ ...hole, typed }));
}

/** The file of `$(<file)`. */
function onlyRedirection(script: ParsedScript | undefined) {
  const command =
    script?.commands.length === 1 && script.source === undefined ? script.commands[0]!.command : undefined;
  const only =
    command?.type === 'Command' && !command.name && command.prefix.length === 1 ? command.prefix[0] : undefined;
  return only?.type === 'Redirect' && only.operator === '<' && !script!.errors ? only.target : undefined;
}

function runInside(part: Substitution, context: Context): void {
  const { script } = part;
  if (context.dialect === 'zsh' && script?.errors && script.source === undefined) {
    const code = slice(context.unit, part.pos + (part.text[0] === '`' ? 1 : 2), part.end - 1);
    context.shell.runUnit({ ...context, unit: innerUnit(code, { unit: context.unit, position: part.pos }) });
  } else if (script?.source === undefined) {
    context.shell.runScript(script, part, context);
  } else {
    const unit = respell(context.unit, part, script.source);
    context.shell.runScript(script, { pos: 0, end: script.source.length }, { ...context, unit });
  }
}

/** Returns the name of a file that holds what the process prints, or takes what it reads. */
export function substituteProcess(part: ProcessSubstitutionPart, context: Context): Value {
  spend(part.text.length / 16);
  const name = `/dev/fd/${100 + part.pos}`;
  const key = fileKey(name);
  if (part.operator === '<') {
    const outputs = context.shell.capture(context, (inner) => runInside(part, inner));
    context.store.set(key, toBinding(outputs.map((output) => cellOf([output]))));
  } else {
    context.store.set(key, [cellOf([EMPTY])]);
    // What it reads is known only once the command around it has run.
    (context.session.readers ??= []).push(() => {
      const streams = { ...context.streams, 0: { contents: contentsAt(key, context) } };
      context.shell.capture({ ...context, streams }, (inner) => runInside(part, inner));
    });
  }
  return literal(name);
}
