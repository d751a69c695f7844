import { LIMITS, nested, spend } from '../limits.ts';
import type { Word, WordPart } from '../syntax/parse.ts';

/** A word's text beside a copy in which everything quoted or substituted is blanked out. */
type Masked = { text: string; mask: string };

/** Like bash, expands braces in the text as typed. Returns `undefined` when they give too many words. */
export function expandBraces(word: Word, isZsh = false): string[] | undefined {
  const letters = word.text.split('');
  blank(word.parts ?? [], letters, word.pos);
  const masked = { text: word.text, mask: letters.join('').replace(/\\[^]/g, '__') };
  return expand(isZsh ? asInZsh(masked) : masked);
}

// In zsh, `{a}` is closed though it has no comma, and the name in `$x{a,b}` does not run on into what follows it.
function asInZsh({ text, mask }: Masked): Masked {
  const closed = mask.replace(/\{[^{},.]*\}/g, (group) => '_'.repeat(group.length));
  const result = { text: '', mask: '' };
  let from = 0;
  for (const { 0: name, index } of text.matchAll(/\$(?:\w+|#)(?=[{,}])/g)) {
    const end = index + name.length;
    if (closed[end] !== '_') {
      result.text += `${text.slice(from, end)}''`;
      result.mask += `${closed.slice(from, end)}__`;
      from = end;
    }
  }
  return { text: result.text + text.slice(from), mask: result.mask + closed.slice(from) };
}

function blank(parts: readonly WordPart[], mask: string[], offset: number): void {
  for (const part of parts) {
    if (part.type === 'BraceExpansion' || part.type === 'Glob' || part.type === 'ExtendedGlob') {
      blank(part.parts ?? [], mask, offset);
    } else if (part.type !== 'Literal') {
      mask.fill('_', part.pos - offset, part.end - offset);
    }
  }
}

function expand(word: Masked): string[] | undefined {
  let results = [''];
  let from = 0;
  for (let open = word.mask.indexOf('{'); open !== -1; open = word.mask.indexOf('{', Math.max(open + 1, from))) {
    // A leading `{}` is left alone, for the sake of `find`. Bash starts afresh after each group.
    const cuts = open === from && word.mask[open + 1] === '}' ? undefined : findCuts(word.mask, open);
    const middles = cuts && nested(() => expandGroup(word, cuts));
    if (middles === 'too many' || (middles && middles.length * results.length > LIMITS.braces)) {
      return undefined;
    }
    if (middles) {
      const start = word.text.slice(from, open);
      spend(results.length * middles.length);
      results = results.flatMap((result) => middles.map((middle) => result + start + middle));
      from = cuts.at(-1)! + 1;
    }
  }
  return results.map((result) => result + word.text.slice(from));
}

/** The positions of the opening brace, of the commas at its level and of the closing brace. A group needs a comma or `..` to close. */
function findCuts(mask: string, open: number): number[] | undefined {
  const cuts = [open];
  let depth = 0;
  let hasDots = false;
  for (let index = open; index < mask.length; index++) {
    spend(1 / 16);
    hasDots ||= depth === 1 && mask.startsWith('..', index) && mask[index + 2] !== '}';
    if (mask[index] === '{') {
      depth++;
    } else if (mask[index] === ',' && depth === 1) {
      cuts.push(index);
    } else if (mask[index] === '}' && depth > 1) {
      depth--;
    } else if (mask[index] === '}' && (cuts.length > 1 || hasDots)) {
      return [...cuts, index];
    }
  }
  return undefined;
}

function expandGroup({ text, mask }: Masked, cuts: number[]): string[] | 'too many' | undefined {
  if (cuts.length === 2) {
    return expandSequence(mask.slice(cuts[0]! + 1, cuts[1]));
  }
  const results: string[] = [];
  for (let index = 1; index < cuts.length; index++) {
    const from = cuts[index - 1]! + 1;
    const inner = expand({ text: text.slice(from, cuts[index]), mask: mask.slice(from, cuts[index]) });
    if (!inner || results.push(...inner) > LIMITS.braces) {
      return 'too many';
    }
  }
  return results;
}

function expandSequence(text: string): string[] | 'too many' | undefined {
  const match = /^(?:(-?\d+)\.\.(-?\d+)|([A-Za-z])\.\.([A-Za-z]))(?:\.\.-?(\d+))?$/.exec(text);
  if (!match) {
    return undefined;
  }
  const [, firstNumber, lastNumber, firstLetter, lastLetter, stepText] = match;
  const first = firstLetter?.charCodeAt(0) ?? Number(firstNumber);
  const last = lastLetter?.charCodeAt(0) ?? Number(lastNumber);
  const step = Number(stepText) || 1;
  const length = Math.floor(Math.abs(last - first) / step) + 1;
  if (!(length <= LIMITS.braces)) {
    return 'too many';
  }
  const width = /(?:^|\.\.)-?0\d/.test(`${firstNumber}..${lastNumber}`)
    ? Math.max(firstNumber!.length, lastNumber!.length)
    : 0;
  return Array.from({ length }, (_, index) => {
    const code = first + Math.sign(last - first) * step * index;
    if (firstLetter) {
      return String.fromCharCode(code).replace(/\W/, '\\$&');
    }
    return code < 0 ? `-${String(-code).padStart(width - 1, '0')}` : String(code).padStart(width, '0');
  });
}
