import type { Context } from '../context.ts';
import { recordError } from '../findings.ts';
import { nested } from '../limits.ts';
import { shellReason } from '../reasons.ts';
import {
  type DoubleQuotedPart,
  type HereDoc,
  type LocaleStringPart,
  parseTemplate,
  parseWord,
  TEMPLATE_START,
  type Word,
  type WordPart,
} from '../syntax/parse.ts';
import { innerUnit, respell, spelledBy, type Stretch } from '../syntax/unit.ts';
import { withoutHoles } from '../values/holes.ts';
import { concat, EMPTY, literal, slice, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf, derive } from '../values/widen.ts';
import { evaluateSource } from './arithmetic.ts';
import { documentQuoting, DOUBLE_QUOTED, expandTilde, literalPieces, type Quoting } from './literals.ts';
import { expandParameter, expandSimple } from './parameters.ts';
import { combine, type Expansions, toString } from './pieces.ts';
import { substituteCommand, substituteProcess } from './substitutions.ts';
import { expandZshParameter } from './zsh/parameters.ts';
import { readLastSeparator } from './zsh/readings.ts';
import { withBraces } from './zsh/words.ts';

export function expandWordParts(word: Word, quoting: Quoting, context: Context): Expansions {
  const braced = context.dialect === 'zsh' ? withBraces(word) : undefined;
  const parsed = braced === undefined ? undefined : parseWord(braced);
  if (parsed) {
    const unit = respell(context.unit, word, parsed.source);
    return nested(() => expandWordParts(parsed.word, quoting, { ...context, unit }));
  }
  const expansions = expandParts(word, word.parts, quoting, context);
  if (braced !== undefined) {
    expansions.push([{ value: anyNumberOf(expansions.map(toString)), mode: quoting.mode }]);
  }
  return word.text[0] === '~' ? expansions.map((pieces) => expandTilde(pieces, context)) : expansions;
}

export function expandDocument({ body, delimiter, operator }: HereDoc, context: Context): Value[] {
  const quoted = delimiter?.quoted ?? false;
  return expandParts(body, quoted ? undefined : body.parts, documentQuoting(quoted, operator === '<<-'), context).map(
    toString,
  );
}

/** Expands a text as a here-document is, which is how bash treats arithmetic and prompts. */
export function expandTemplate(template: Value, position: number, context: Context): Value[] {
  if (!/[$`]/.test(template.text)) {
    return [template];
  }
  const { source, document } = parseTemplate(template.text);
  const { marks } = concat(literal(TEMPLATE_START), template);
  const unit = innerUnit({ text: source, marks }, { unit: context.unit, position });
  const values = nested(() => expandDocument(document, { ...context, unit }));
  return values.map((value) => slice(value, 0, value.text.length - ' \n'.length));
}

// Whatever lies between the parts is literal text: the braces of a brace expression, or the brackets of a glob.
function expandParts(
  { pos, end }: Stretch,
  parts: readonly WordPart[] | undefined,
  quoting: Quoting,
  context: Context,
): Expansions {
  let expansions: Expansions = [[]];
  let from = pos;
  const addLiteral = (to: number) => {
    if (to > from) {
      const raw = slice(context.unit, from, to);
      if (quoting.escapes && raw.text.includes('$\\\n')) {
        recordError(shellReason('hiddenExpansion'), from, context);
      }
      expansions = combine(expansions, [literalPieces(raw, quoting, from === pos)]);
    }
  };
  for (const part of parts ?? []) {
    if (part.type !== 'Literal') {
      addLiteral(part.pos);
      // The parser ends a variable's name at a line continuation, but bash reads on.
      const rest =
        part.type === 'SimpleExpansion' && context.unit.text[part.end] === '\\' ? restOfName(part, end, context) : '';
      expansions = combine(expansions, expandPart(rest ? { ...part, text: part.text + rest } : part, quoting, context));
      from = part.end + rest.length;
    }
  }
  addLiteral(end);
  return expansions;
}

function restOfName({ text, end }: WordPart, limit: number, { unit }: Context): string {
  return /^\$[A-Za-z_]/.test(text) ? (/^(?:\\\n\w*)+/.exec(unit.text.slice(end, limit))?.[0] ?? '') : '';
}

function expandPart(part: Exclude<WordPart, { type: 'Literal' }>, quoting: Quoting, context: Context): Expansions {
  const quoted = quoting.mode === 'quoted';
  const each = (values: Value[]): Expansions => values.map((value) => [{ value, mode: quoted ? 'quoted' : 'split' }]);
  switch (part.type) {
    case 'SingleQuoted':
      // Inside double quotes or a here-document, the single quotes of an operand hide nothing.
      return quoted
        ? each(expandTemplate(slice(context.unit, part.pos, part.end), part.pos, context))
        : [[{ value: slice(context.unit, part.pos + 1, part.pos + 1 + part.value.length), mode: 'quoted' }]];
    case 'AnsiCQuoted': {
      const text = /\\[uU]/.test(part.text) ? withoutHoles(part.value) : part.value;
      return [[{ value: spelledBy(context.unit, part, text.split('\0', 1)[0]!), mode: 'quoted' }]];
    }
    case 'DoubleQuoted':
      return expandDoubleQuoted(part, context);
    case 'LocaleString': {
      const dollar: Expansions = context.dialect === 'bash' ? [[]] : [[], [{ value: literal('$'), mode: 'quoted' }]];
      return combine(dollar, expandDoubleQuoted(part, context));
    }
    case 'SimpleExpansion':
      return expandSimple(part.text.slice(1).replaceAll('\\\n', ''), quoted, context);
    case 'ParameterExpansion':
      return nested(
        () =>
          (context.dialect === 'zsh' && expandZshParameter(part, quoted, context)) ||
          expandParameter(part, quoted, context),
      );
    case 'CommandExpansion': {
      const outputs = substituteCommand(part, context);
      return context.dialect === 'zsh' && !quoted
        ? [...each(outputs), ...readLastSeparator(outputs, context)]
        : each(outputs);
    }
    case 'ProcessSubstitution':
      return [[{ value: substituteProcess(part, context), mode: 'quoted' }]];
    case 'ArithmeticExpansion': {
      const bracket = part.text[1] === '[' ? 1 : 2;
      const number = evaluateSource({ pos: part.pos + 1 + bracket, end: part.end - bracket }, context);
      return each([number === undefined ? unknownNumber(part.text) : spelledBy(context.unit, part, String(number))]);
    }
    case 'Glob':
    case 'ExtendedGlob':
    case 'BraceExpansion':
      return nested(() => expandParts(part, part.parts, quoting, context));
    default:
      return each([derive([literal((part as WordPart).text)], '…', 'computed')]);
  }
}

function expandDoubleQuoted({ pos, text, parts }: DoubleQuotedPart | LocaleStringPart, context: Context): Expansions {
  const inside = { pos: pos + text.indexOf('"') + 1, end: parts.at(-1)?.end ?? 0 };
  if (inside.end <= inside.pos) {
    return [[{ value: EMPTY, mode: 'quoted' }]];
  }
  const expansions = expandParts(inside, parts, DOUBLE_QUOTED, context);
  // Beside `$@` in one pair of quotes, bash keeps the items of `${*%x}` apart, which its manual does not say.
  const isErratic = text.includes('@') && parts.length > 1 && parts.some(isOperationOnStar);
  return isErratic ? [[{ value: anyNumberOf(expansions.map(toString)), mode: 'quoted' }]] : expansions;
}

function isOperationOnStar(part: WordPart): boolean {
  return (
    part.type === 'ParameterExpansion' && part.operation !== undefined && (part.index?.text ?? part.parameter) === '*'
  );
}
