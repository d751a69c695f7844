import type { Span, Word } from '../shell/types.ts';
import { hasNameHint, isScriptFlag, isSecretName, judgeValue, onlyDescribes, takesScript } from './names.ts';
import { findInArguments } from './programs.ts';
import type { Scanner } from './scanner.ts';
import type { Explained, Secret } from './types.ts';

type Tools = { scanner: Scanner; findInScript(text: string): readonly Span[] };
type Search = Tools & { found: Secret[] };

const anotherFlag = /^--[a-z][a-z.-]*(?:\.\d+[\w.]*)?(?:=|$)/i;
// Stands for the name of a value that something else has shown to be a secret.
const implied = 'password';

/** The secrets among the words that the shell analysis explained. */
export function collectSecrets(command: string, analysis: Explained, { scanner, findInScript }: Tools): Secret[] {
  const { invocations, assignments, exports } = analysis;
  const search: Search = { scanner, findInScript, found: [] };
  const carriers = assignments.length > 0 ? findCarriers(command, scanner) : undefined;
  for (const { name, value } of assignments.concat(exports)) {
    addValue(carriers?.has(name) ? implied : name, value, 0, search);
  }

  for (const { program, arguments: words } of invocations) {
    const texts = words.map(({ text }) => text);
    if (mayHaveSecret(texts, scanner)) {
      addArguments(words, search);
    }

    for (const { index, start } of findInArguments(program, texts)) {
      addValue(implied, words[index]!, start, search);
    }
  }

  return search.found;
}

// Most programs are given no telling name, no script and no telling shape. Then no word needs pairing with its name.
function mayHaveSecret(texts: string[], scanner: Scanner): boolean {
  const line = texts.join('\0');
  const mayHaveScript = /\s/.test(line) && texts.some(isScriptFlag);
  return mayHaveScript || hasNameHint(line) || texts.some((text) => scanner.find(text).length > 0);
}

// A variable that stands where a secret belongs holds one, also in a here-document, which gives no words.
function findCarriers(command: string, scanner: Scanner): Set<string> {
  const references = scanner
    .find(command)
    .map(({ start, end, unsure }) => (unsure ? '' : command.slice(start, end)))
    .filter((value) => !/\$\(|`|\s/.test(value))
    .flatMap((value) => value.match(/\$\{?\w+/g) ?? []);
  return new Set(references.map((reference) => reference.replace(/^\$\{?/, '')));
}

function addArguments(words: readonly Word[], search: Search): void {
  // The name of the value that the next word would be.
  let flag = '';
  // In `--Key DB_PASSWORD --Value x`, `PutSecret --Value x` and `set a.token x`, an earlier word names the secret.
  let namedBefore = false;

  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    const { text } = word;
    if (isSecretName(flag) && !anotherFlag.test(text)) {
      addValue(flag, word, 0, search);
      flag = text === '' ? flag : '';
      continue;
    }

    const isFlag = text.startsWith('-');
    const cut = isFlag ? text.search(/[=:]/) : findAssignment(text);
    const hasValue = cut !== -1 && cut + 1 < text.length;
    const ownName = cut === -1 ? (isFlag ? text : '') : text.slice(0, cut);
    const isPairValue: boolean = namedBefore && /value$/i.test(ownName);
    const name = isPairValue ? implied : ownName;
    // Any other `NAME=VALUE` may be a list of them, which the scanner takes apart.
    if (hasValue && (isFlag || isPairValue)) {
      addValue(name, word, cut + 1, search);
    } else {
      addValue(isFlag ? '' : flag, word, 0, search);
    }

    const value = hasValue || !isFlag ? text.slice(cut + 1) : '';
    const isName = /^[\w./:-]+$/.test(value) && isSecretName(value);
    if (isName && isPair(words[index - 3], words[index - 1])) {
      addValue(implied, words[index - 2]!, 0, search);
    }

    namedBefore = isName || (namedBefore && !isPairValue);
    const isSet = isName && !hasValue && /^(?:set|--arg)$/.test(words[index - 1]?.text ?? '');
    flag = isFlag && !hasValue ? name : isSet ? value : '';
  }
}

// Where the sign stands in `NAME=VALUE`, or -1.
function findAssignment(text: string): number {
  return /^[\w.[\]-]{1,200}=(?!=|$)/.test(text) ? text.indexOf('=') : -1;
}

// `--Parameters.1.Value x --Parameters.1.Key DbPassword` names its secret afterwards.
function isPair(valueFlag: Word | undefined, nameFlag: Word | undefined): boolean {
  const stem = valueFlag && /^(--.*)value$/i.exec(valueFlag.text)?.[1];
  return stem !== undefined && nameFlag?.text.replace(/(?:key|name)$/i, '') === stem;
}

function addValue(name: string, word: Word, start: number, { scanner, findInScript, found }: Search): void {
  const value = word.text.slice(start);
  const certainty = judgeValue(name, value);
  if (certainty === 'sure' || (certainty === 'unsure' && !scanner.spares(name, value))) {
    found.push({ word, start, end: word.text.length, whole: true });
    return;
  }

  for (const span of scanner.find(word.text)) {
    const isId = span.unsure && span.start === start && span.end === word.text.length && onlyDescribes(name);
    if (isId) {
      scanner.subjects.add(value);
    } else {
      found.push({ word, start: span.start, end: span.end, whole: false });
    }
  }

  if (/\s/.test(value) && takesScript(name)) {
    for (const span of findInScript(value)) {
      found.push({ word, start: start + span.start, end: start + span.end, whole: false });
    }
  }
}
