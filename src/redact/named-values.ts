import type { Span } from '../shell/types.ts';
import { type Certainty, isSecretName, judgeValue, looksLikePassword, mayHoldSecret, nameHint } from './names.ts';
import type { Found } from './types.ts';

const longestInner = 300;
const hints = new RegExp(nameHint, 'gi');
const nameCharacter = /[\w.-]/;
const nameRest = /[\w.-]*/y;
// Bounded repeats keep a failed attempt cheap, however often a name recurs.
const assigned = /(?:\\{0,7}["'])?\]?[ \t]{0,40}(?:=>|:=|=(?!=)|:(?!\/\/|:))(?:\s{0,80}(?=\\{0,7}["'[])|[ \t]{0,40})/y;
const spaced = /(?:\\{0,7}["'])?(?:,\s{0,80}(?=\\{0,7}["'])|(?:[ \t]|\\\r?\n){1,80})(?!--[a-z])/iy;
const paired = /[\s\\"',}]{1,80}[\w.-]{0,60}value\\{0,7}["']?[ \t]{0,9}[=: ][ \t]{0,9}/iy;
const scheme = /(?:bearer|basic|token|digest|acs\S{0,20}|oss\S{0,20}) +/iy;
const openingQuote = /\$?(\\{0,7})("""|'''|["'])/y;
const bareValue = /(?:\\.|(?!,[\w.-]{2,80}=)[^\s;&|<>])*/sy;
const bareJsonValue = /[^\s,}\]]*/y;
const restOfLine = /[^\r\n]*/y;
const elementText = /[^<]{0,20000}/y;
const listItems = /[^\]\n]*/y;
const prose = / (?:(?:is|to) )?["']?([^\s"';|&]{8,200})/dy;

/** The values that follow a secret's name, as a flag, an assignment, or a JSON, YAML, XML or query field. */
export function findNamedValues(text: string): Found[] {
  const found: Found[] = [];
  let readTo = 0;
  hints.lastIndex = 0;
  for (let hit = hints.exec(text); hit; hit = hints.exec(text)) {
    let start = hit.index;
    while (start > 0 && nameCharacter.test(text[start - 1]!)) {
      start--;
    }

    const end = skip(nameRest, text, hit.index)!;
    // A value that is no secret may hold names of its own. Reading each to the same end would take quadratic time.
    const within = end < readTo ? text.slice(0, end + longestInner) : text;
    const value = mayHoldSecret(text.slice(start, end)) ? readValue(within, { start, end }) : undefined;
    readTo = Math.max(readTo, value?.end ?? 0);
    if (value?.certainty) {
      found.push({ start: value.start, end: value.end, unsure: value.certainty === 'unsure' });
    }

    hints.lastIndex = Math.max(end, value?.certainty ? value.end : 0, hints.lastIndex);
  }

  return found;
}

function readValue(text: string, place: Span): (Span & { certainty?: Certainty }) | undefined {
  const name = text.slice(place.start, place.end);
  const value = findValue(text, place, isSecretName(name));
  if (value) {
    const certainty = judgeValue(name, text.slice(value.start, value.end));
    // In `…:secret:NAME` the word is a part of a resource's name.
    const isResource = text[place.start - 1] === ':' && text[place.end] === ':';
    return isResource ? value : { ...value, certainty };
  }

  // After a mere space, as in `the password is …`, only its looks tell a secret from the next word.
  prose.lastIndex = place.end;
  const match = isSecretName(name) ? prose.exec(text) : undefined;
  return match && looksLikePassword(match[1]!)
    ? { start: match.indices![1]![0], end: prose.lastIndex, certainty: 'unsure' }
    : undefined;
}

function findValue(text: string, name: Span, canNamePair: boolean): Span | undefined {
  const before = text.slice(Math.max(name.start - 40, 0), name.start);
  if (before.endsWith('<') && text[name.end] === '>') {
    const end = skip(elementText, text, name.end + 1)!;
    return text.startsWith('</', end) ? { start: name.end + 1, end } : undefined;
  }

  const afterSign = skip(assigned, text, name.end);
  const takesNextWord = text[name.start] === '-' || /(?:\bset|--arg) +["']?$/.test(before);
  const start =
    afterSign ??
    (canNamePair ? skip(paired, text, name.end) : undefined) ??
    (takesNextWord ? skip(spaced, text, name.end) : undefined);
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
