// The variables, input and folder that a wrapper gives its command.
import type { Context } from '../../context.ts';
import { readFileVariables } from '../../state/dotenv.ts';
import { enter } from '../../state/enter.ts';
import { ownValues, setBinding } from '../../state/variables.ts';
import type { CodePlace } from '../../syntax/unit.ts';
import { display } from '../../values/holes.ts';
import { type Options, optionTexts, optionValues, splitAssignment } from '../../values/options.ts';
import { concat, literal, type Value } from '../../values/value.ts';
import { derive } from '../../values/widen.ts';
import type { Wrapper } from '../schema.ts';
import { listSecretVariables } from '../secrets/variables.ts';

export function setSurroundings(
  assignments: readonly Value[],
  wrapper: Wrapper,
  parsed: Options,
  place: CodePlace,
  outer: Context,
  context: Context,
): void {
  for (const text of optionTexts(parsed, wrapper.unset)) {
    setBinding(text, [{ items: [], attributes: 'U', process: context.process }], context);
  }
  const contents = optionValues(parsed, wrapper.input);
  if (contents.length > 0) {
    context.streams[0] = { contents };
  }
  for (const word of [...optionValues(parsed, wrapper.variables), ...assignments]) {
    const assignment = splitAssignment(word);
    const passed = assignment ? [assignment.value] : passedOn(word.text, outer);
    if (passed.length === 1) {
      context.shell.setEnvironment(assignment?.name ?? word.text, passed[0]!, place, context);
    }
  }
  for (const text of optionTexts(parsed, wrapper.folder)) {
    enter([text], context);
  }
}

// `docker run -e NAME`
function passedOn(name: string, context: Context): Value[] {
  const keys = listSecretVariables(context).filter((variable) => variable.name === name);
  return keys.length > 0 ? keys.map(({ value }) => value) : ownValues(name, context);
}

/** Parts the leading `NAME=value` words from the command. */
export function splitAssignments(
  operands: readonly Value[],
  context: Context,
): { assignments: Value[]; command: Value[] } {
  const words = operands.flatMap((word) => spellOutVariables(word, context));
  const start = words.findIndex(({ text }) => !/^[^=/\s]+=|^-$/.test(text));
  const assignments = words.slice(0, start === -1 ? undefined : start);
  return { assignments, command: words.slice(assignments.length) };
}

// `env $(cat .env | xargs) command`
function spellOutVariables(word: Value, context: Context): Value[] {
  const { variables = [], isExact } = (/^\$\(.*env/.test(display(word.text)) && readFileVariables(word, context)) || {};
  const spell = ({ name, value }: (typeof variables)[number]) =>
    concat(literal(`${name}=`), isExact ? value : derive([value], `$${name}`, 'opaque'));
  return variables.length > 0 ? variables.map(spell) : [word];
}
