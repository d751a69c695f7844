// Builtins that fill variables from their input.
import type { Context, ShellCall, Status } from '../context.ts';
import { evaluate } from '../expand/arithmetic.ts';
import { DEFAULT_SEPARATORS, separators, toFields } from '../expand/fields.ts';
import { recordAssignment } from '../findings.ts';
import { assign } from '../run/assignments.ts';
import { runText } from '../run/text.ts';
import { itemsOf } from '../state/cells.ts';
import { readStream } from '../state/files.ts';
import { NAME, POSITIONAL } from '../state/keys.ts';
import { forgetVariables, readVariable, setList } from '../state/variables.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { display, type Each, isKnown } from '../values/holes.ts';
import { hasOption, type Options, optionTexts, optionValues, readOptions } from '../values/options.ts';
import { concatAll, literal, slice, splitValue, textsOf, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf, derive, eachOf } from '../values/widen.ts';

export function read({ words, place }: ShellCall, context: Context): Status {
  const parsed = readOptions(words, '-a -d -i -n -N -p -t -u');
  const whole = context.streams[inputOf(parsed)]?.contents;
  const contents = readStream(inputOf(parsed), context);
  const characters = separators(context);
  const isPlain = characters !== undefined && !hasOption(parsed, '-d -n -N -t');
  const [array] = optionValues(parsed, '-a');
  const lines = contents.map((content) => {
    const end = content.text.indexOf('\n');
    const line = slice(content, 0, end === -1 ? undefined : end);
    // zsh does not drop a separator at the end of the line, unless it is a blank after a variable's last word.
    const last = line.text.slice(-1);
    if (context.dialect === 'zsh' && last !== '' && characters?.includes(last) && (array || /\S/.test(last))) {
      return undefined;
    }
    return isPlain && isKnown(line.text) && (hasOption(parsed, '-r') || !line.text.includes('\\')) ? line : undefined;
  });

  if (array) {
    const split = (line: Value | undefined) =>
      line && !/[*?[]/.test(line.text) ? toFields([{ value: line, mode: 'split' }], context) : [anyNumberOf(contents)];
    assignList(array, lines.map(split), context);
    return undefined;
  }
  const names = parsed.operands.length > 0 ? parsed.operands : [literal('REPLY')];
  const rows = lines.map(
    (line) => line && splitLine(line, names.length, parsed.operands.length > 0 ? characters! : ''),
  );
  const isListed =
    isPlain &&
    whole?.length === 1 &&
    (characters === DEFAULT_SEPARATORS || characters.length === (names.length === 1 ? 0 : 1));
  for (const [field, name] of names.entries()) {
    const typed = `$${display(name.text)}`;
    const vague = () =>
      isListed ? eachOf(whole[0]!, typed, partOfLine(field, names.length, characters)) : derive(contents, typed);
    const values = rows.map((row) => row?.[field] ?? vague());
    assignNamed(name, values, place, context);
  }
  return undefined;
}

function partOfLine(field: number, count: number, characters: string): Omit<Each, 'of'> {
  return count === 1
    ? { by: 'line' }
    : { by: 'word', field, separator: characters.length === 1 ? characters : undefined };
}

function inputOf(parsed: Options): number {
  return Number(optionTexts(parsed, '-u')[0] ?? 0);
}

/** The last name takes the rest of the line. */
function splitLine(line: Value, count: number, characters: string): Value[] {
  const { text } = line;
  const isSpace = (index: number) => characters.includes(text[index]!) && DEFAULT_SEPARATORS.includes(text[index]!);
  let end = text.length;
  let position = 0;
  const skipSpaces = () => {
    while (position < end && isSpace(position)) {
      position++;
    }
  };
  while (end > 0 && isSpace(end - 1)) {
    end--;
  }
  skipSpaces();
  return Array.from({ length: count }, (_, index) => {
    const start = position;
    while (position < end && !characters.includes(text[position]!)) {
      position++;
    }
    const field = slice(line, start, position);
    skipSpaces();
    position += position < end && characters.includes(text[position]!) ? 1 : 0;
    skipSpaces();
    return index === count - 1 && position < end ? slice(line, start, end) : field;
  });
}

export function mapfile({ words, place }: ShellCall, context: Context): undefined {
  const parsed = readOptions(words, '-d -n -O -s -u -C -c');
  const contents = readStream(inputOf(parsed), context);
  for (const callback of optionValues(parsed, '-C')) {
    const code = concatAll(callback, literal(' 0 '), anyNumberOf(contents));
    runText(code, 'mapfile', place, { ...context, repeated: true });
  }
  const isPlain = parsed.options.length === 1 && hasOption(parsed, '-t');
  const lists = contents.map((content) =>
    isPlain && isKnown(content.text) && content.text.endsWith('\n')
      ? splitValue(content, '\n').slice(0, -1)
      : [isPlain ? { ...eachOf(content, '…', { by: 'line' }), splits: true } : anyNumberOf([content])],
  );
  assignList(parsed.operands[0] ?? literal('MAPFILE'), lists, context);
}

export function getopts({ words, place }: ShellCall, context: Context): undefined {
  const sources = [...words.slice(2), ...itemsOf(readVariable(POSITIONAL, context))];
  assignNamed(words[1] ?? literal('_'), [derive([], '…', 'opaque', true)], place, context);
  assignNamed(literal('OPTARG'), [derive(sources, '$OPTARG', 'opaque')], place, context);
  assignNamed(literal('OPTIND'), [unknownNumber('$OPTIND')], place, context);
}

/** Assigns to a variable whose name is itself an argument. */
export function assignNamed(name: Value, values: Value[], { position }: CodePlace, context: Context): void {
  if (NAME.test(name.text)) {
    assign({ name: name.text, append: false, position, values }, context);
  } else {
    evaluate(name, position, context);
    context.session.findings.links.push(...textsOf(values));
    forgetVariables(context);
  }
}

function assignList(name: Value, lists: Value[][], context: Context): void {
  for (const item of lists.flat()) {
    recordAssignment(name.text, item, context);
  }
  if (NAME.test(name.text)) {
    setList(name.text, lists, context);
  } else {
    forgetVariables(context);
  }
}
