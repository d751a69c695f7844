// The variables, input and folder that a wrapper gives its command.
import type { Context, ShellCall } from '../../context.ts';
import { readFileVariables } from '../../state/dotenv.ts';
import { enter } from '../../state/enter.ts';
import { ownValues, setBinding } from '../../state/variables.ts';
import { display } from '../../values/holes.ts';
import { type Options, optionTexts, optionValues, splitAssignment } from '../../values/options.ts';
import { concat, literal, type Value } from '../../values/value.ts';
import { derive } from '../../values/widen.ts';
import type { Wrapper } from '../schema.ts';
import { listSecretVariables } from '../secrets/variables.ts';

export function prepare(
  variables: Value[],
  wrapper: Wrapper,
  parsed: Options,
  { place }: ShellCall,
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
  for (const word of variables) {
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

// `env $(cat .env | xargs) command`
export function spellOutVariables(word: Value, context: Context): Value[] {
  const { variables = [], isExact } = (/^\$\(.*env/.test(display(word.text)) && readFileVariables(word, context)) || {};
  const spell = ({ name, value }: (typeof variables)[number]) =>
    concat(literal(`${name}=`), isExact ? value : derive([value], `$${name}`, 'opaque'));
  return variables.length > 0 ? variables.map(spell) : [word];
}
