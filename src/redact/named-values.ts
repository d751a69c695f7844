import type { Span } from '../shell/types.ts';
import { namesSecretValue, nameHint } from './names.ts';

const hints = new RegExp(nameHint, 'gi');
const nameCharacter = /[\w.-]/;
const nameRest = /[\w.-]*/y;
// Bounded repeats keep a failed attempt cheap, however often a name recurs.
const assigned = /(?:\\{0,7}["'])?\]?[ \t]{0,40}(?:=>|:=|=(?!=)|:(?!\/\/|:))(?:\s{0,80}(?=\\{0,7}["'[])|[ \t]{0,40})/y;
const spaced = /(?:\\{0,7}["'])?(?:,\s{0,80}(?=\\{0,7}["'])|(?:[ \t]|\\\r?\n){1,80})(?!--[a-z])/iy;
const paired = /[\s\\"',}]{1,80}[\w.-]{0,60}value\\{0,7}["']?[ \t]{0,9}[=: ][ \t]{0,9}/iy;
const scheme = /(?:bearer|basic|token|digest|acs\S{0,20}|oss\S{0,20}) +/iy;
const openingQuote = /\$?(\\{0,7})("""|'''|["'])/y;
const bareValue = /(?:\\.|[^\s;&|<>])*/sy;
const bareJsonValue = /[^\s,}\]]*/y;
const restOfLine = /[^\r\n]*/y;
const elementText = /[^<]*/y;
const listItems = /[^\]\n]*/y;
const noSecret = /^(?:true|false|null|none)$/i;

/** The values that follow a secret's name, as a flag, an assignment, or a JSON, YAML, XML or query field. */
export function findNamedValues(text: string): Span[] {
  const found: Span[] = [];
  hints.lastIndex = 0;
  for (let hit = hints.exec(text); hit; hit = hints.exec(text)) {
    let start = hit.index;
    while (start > 0 && nameCharacter.test(text[start - 1]!)) {
      start--;
    }

    const end = skip(nameRest, text, hit.index)!;
    const value = namesSecretValue(text.slice(start, end)) ? findValue(text, { start, end }) : undefined;
    if (value && value.end > value.start && !noSecret.test(text.slice(value.start, value.end))) {
      found.push(value);
    }

    hints.lastIndex = Math.max(end, value?.end ?? 0, hints.lastIndex);
  }

  return found;
}

function findValue(text: string, name: Span): Span | undefined {
  const before = text.slice(Math.max(name.start - 40, 0), name.start);
  if (before.endsWith('<') && text[name.end] === '>') {
    return { start: name.end + 1, end: skip(elementText, text, name.end + 1)! };
  }

  const afterSign = skip(assigned, text, name.end);
  const takesNextWord = text[name.start] === '-' || /(?:\bset|--arg) +["']?$/.test(before);
  const start = afterSign ?? skip(paired, text, name.end) ?? (takesNextWord ? skip(spaced, text, name.end) : undefined);
  // The fields of an object have names of their own.
  if (start === undefined || (text[start] === '{' && /^\{\s*(?:\\*["']|$)/.test(text.slice(start, start + 40)))) {
    return undefined;
  }

  const quoted = readQuoted(text, start);
  if (quoted) {
    return quoted;
  }

  const isJson = /[\\"']/.test(text[name.end]!) && text[name.end + 1] !== '=';
  if (isJson && afterSign !== undefined) {
    const isList = text[start] === '[';
    return { start: start + Number(isList), end: skip(isList ? listItems : bareJsonValue, text, start)! };
  }

  const isYaml = text.startsWith(': ', name.end) && /(?:^|\n)[ \t-]*$/.test(before);
  return isYaml ? { start, end: skip(restOfLine, text, start)! } : readBare(text, skip(scheme, text, start) ?? start);
}

// A quote that was opened as `\"` is closed by the same, and not by the `\\\"` of a quote inside it.
function readQuoted(text: string, position: number): Span | undefined {
  openingQuote.lastIndex = position;
  const [opening, escapes, quote] = openingQuote.exec(text) ?? [];
  if (opening === undefined) {
    return undefined;
  }

  const start = position + opening.length;
  for (let index = text.indexOf(quote!, start); index !== -1; index = text.indexOf(quote!, index + 1)) {
    let backslashes = 0;
    while (text[index - backslashes - 1] === '\\' && index - backslashes > start) {
      backslashes++;
    }

    if (backslashes % (2 * escapes!.length + 2) === escapes!.length) {
      const after = index + quote!.length;
      // In a shell, `'abc'def` is one word.
      return { start, end: /\w/.test(text[after] ?? '') ? readBare(text, after).end : index - escapes!.length };
    }
  }

  // With no closing quote, this one more likely ends a string, as in `read -p "Password: " reply`.
  return /\s/.test(text[start] ?? ' ') ? { start, end: start } : { start, end: skip(restOfLine, text, start)! };
}

function readBare(text: string, start: number): Span {
  let end = skip(bareValue, text, start)!;
  while (end > start && `"'\\),`.includes(text[end - 1]!)) {
    end--;
  }

  return { start, end };
}

function skip(pattern: RegExp, text: string, position: number): number | undefined {
  pattern.lastIndex = position;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
