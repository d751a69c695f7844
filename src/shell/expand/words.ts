import type { Context } from '../context.ts';
import { LIMITS, mostCombinations, spend, spendOnText } from '../limits.ts';
import { parseWord, type Word, type WordPart } from '../syntax/parse.ts';
import { respell, spelledBy } from '../syntax/unit.ts';
import { HOLE_START } from '../values/holes.ts';
import { sliceMarks } from '../values/marks.ts';
import { EMPTY, literal, slice, type Value } from '../values/value.ts';
import { derive, widenLists } from '../values/widen.ts';
import { expandBraces } from './braces.ts';
import { toFields } from './fields.ts';
import { UNQUOTED } from './literals.ts';
import { expandWordParts } from './parts.ts';
import { toString } from './pieces.ts';
import { namesDescriptor, readBracesLast } from './zsh/readings.ts';

const SPECIAL = new RegExp(`[\\\\'"$\`~*?[{(<>${HOLE_START}]`);

/** One pair of quotes with nothing to expand inside. */
export const ONLY_QUOTED = /^(?:'[^']*'|"[^"$`\\]*")$/;

/** Expands words into the possible argument lists. */
export function expandWords(words: readonly Word[], context: Context): Value[][] {
  spend(6 * words.length);
  // Most words have one value. Choices are gathered only from the first that has more.
  const fields: Value[] = [];
  const choices: Value[][][] = [];
  for (const word of words) {
    if (choices.length === 0 && !SPECIAL.test(word.text)) {
      fields.push({ text: word.text, marks: sliceMarks(context.unit.marks, word.pos, word.end) });
      continue;
    }
    const lists = expandWord(word, context);
    if (choices.length === 0 && lists.length === 1) {
      for (const field of lists[0]!) {
        fields.push(field);
      }
    } else {
      choices.push(lists);
    }
  }
  return choices.length === 0 ? [fields] : multiply([...fields.map((field) => [[field]]), ...choices], context);
}

function multiply(choices: Value[][][], context: Context): Value[][] {
  narrow(choices, context);
  let results: Value[][] = [[]];
  for (const lists of choices) {
    if (lists.length > 1) {
      results = results.flatMap((start) => lists.map((list) => start.concat(list)));
    } else {
      for (const result of results) {
        for (const field of lists[0]!) {
          result.push(field);
        }
      }
    }
  }
  spend(results.length * results[0]!.length);
  return results;
}

// The values of options go first, since they seldom decide what a program does. Then the last words go.
function narrow(choices: Value[][][], { unrolled }: Context): void {
  const open = [...choices.keys()].filter((index) => choices[index]!.length > 1);
  const isOptionValue = (index: number) =>
    /^-[^=]*$/.test(choices[index - 1]?.[0]!.at(-1)?.text ?? '') ||
    choices[index]!.every((list) => list[0]?.text[0] === '-');
  let combinations = 1;
  for (const index of [...open.filter((at) => !isOptionValue(at)), ...open.filter(isOptionValue)]) {
    const lists = choices[index]!;
    const [rounds, isMinor] = [isOptionValue(index) ? unrolled : 1, isOptionValue(index) || index > 4];
    if (combinations * lists.length * rounds > mostCombinations(isMinor)) {
      const place = lists.flat()[0]?.place;
      choices[index] = [widenLists(lists).map((field) => ({ ...field, place }))];
    } else {
      combinations *= lists.length;
    }
  }
}

function expandWord(word: Word, context: Context): Value[][] {
  const place = sliceMarks(context.unit.marks, word.pos, word.end);
  if (!SPECIAL.test(word.text)) {
    return [[{ text: word.text, marks: place }]];
  }
  if (ONLY_QUOTED.test(word.text)) {
    const { text, marks } = slice(context.unit, word.pos + 1, word.end - 1);
    return [[{ text, marks, splits: undefined, members: undefined, place }]];
  }
  const lists = hasBraces(word) ? expandBraced(word, context) : expandUnbraced(word, context);
  if (context.dialect === 'zsh' && namesDescriptor(word, context)) {
    lists.push([]);
  }
  return lists.map((fields) =>
    fields.map(({ text, marks, splits, members }) => ({ text, marks, splits, members, place })),
  );
}

export function hasBraces({ text, parts }: Word): boolean {
  return text.includes('{') && /,|\.\./.test(text) && (parts?.some(hasOpenBrace) ?? true);
}

function hasOpenBrace({ type, text }: WordPart): boolean {
  return /^(?:Literal|Brace|Glob|Ext)/.test(type) && text.includes('{');
}

function expandUnbraced(word: Word, context: Context): Value[][] {
  return expandWordParts(word, UNQUOTED, context).map((pieces) => toFields(pieces, context));
}

function expandBraced(word: Word, context: Context): Value[][] {
  const texts = expandBraces(word);
  if (!texts) {
    const plain = /^[\w{},./:-]+$/.test(word.text);
    return [[{ ...derive(expandString(word, context), word.text, 'computed', plain), splits: true }]];
  }
  const expand = (alternatives: string[]) =>
    alternatives.map((text) => (text === word.text ? expandUnbraced(word, context) : expandText(text, word, context)));
  if (context.dialect !== 'zsh') {
    return inRow(expand(texts));
  }
  const own = expandBraces(word, true) ?? texts;
  const alternatives = expand(own);
  return [
    // zsh keeps an alternative that is empty.
    ...inRow(alternatives.map((lists) => (lists.some(({ length }) => length === 0) ? [...lists, [EMPTY]] : lists))),
    ...readBracesLast(word, alternatives),
    ...(own.join() === texts.join() ? [] : inRow(expand(texts))),
  ];
}

function inRow(alternatives: Value[][][]): Value[][] {
  if (alternatives.length === 1) {
    return alternatives[0]!;
  }
  let lists: Value[][] = [[]];
  for (const choices of alternatives) {
    const kept = lists.length * choices.length > LIMITS.choices ? [widenLists(choices)] : choices;
    spend((lists.length * lists[0]!.length) / 64);
    lists = lists.flatMap((start) => kept.map((fields) => start.concat(fields)));
  }
  return lists;
}

function expandText(text: string, word: Word, context: Context): Value[][] {
  if (!SPECIAL.test(text)) {
    return [text === '' ? [] : [spelledBy(context.unit, word, text)]];
  }
  // The empty quotes keep a leading `#` from starting a comment.
  const parsed = parseWord(text[0] === '#' ? `''${text}` : text);
  if (!parsed) {
    return [[{ ...derive([literal(text), ...expandString(word, context)], word.text, 'computed'), splits: true }]];
  }
  const unit = respell(context.unit, word, parsed.source);
  return expandUnbraced(parsed.word, { ...context, unit });
}

/** Expands a word that is not split, such as the value of an assignment. */
export function expandString(word: Word, context: Context): Value[] {
  const place = sliceMarks(context.unit.marks, word.pos, word.end);
  spend(1);
  if (!SPECIAL.test(word.text)) {
    return [{ text: word.text, marks: place }];
  }
  return expandWordParts(word, UNQUOTED, context).map((pieces) => {
    const { text, marks } = toString(pieces);
    spendOnText(text);
    return { text, marks, place };
  });
}
