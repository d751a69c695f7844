import secrets from '../../grammars/secrets.json' with { type: 'json' };
import type { Analysis, Invocation, Word } from '../shell/types.ts';
import { lazily, listNames } from '../grammar/names.ts';
import { isSecretName, namesSecretValue } from './names.ts';
import type { Scanner } from './text.ts';

/** A stretch of a word's text that is secret. */
export type Secret = {
  word: Word;
  start: number;
  end: number;
  /** It is the value of a flag or variable, and not a field somewhere inside one. */
  whole: boolean;
};

export type Explained = Pick<Analysis, 'invocations' | 'assignments' | 'exports'>;

type Search = { found: Secret[]; scanner: Scanner };

const programFlags = lazily(
  () =>
    new Map(
      Object.entries(secrets.flags).flatMap(([programs, flags]) =>
        listNames(programs).map((program) => [program, listNames(flags)] as const),
      ),
    ),
);
const anotherFlag = /^--[a-z][a-z.-]*(?:\.\d+[\w.]*)?(?:=|$)/i;
const notSecret = /^(?:true|false|)$/i;

/** The secrets among the words that the shell analysis explained. */
export function collectSecrets(command: string, analysis: Explained, scanner: Scanner): Secret[] {
  const { invocations, assignments, exports } = analysis;
  const search: Search = { found: [], scanner };
  const carriers = assignments.length > 0 ? findCarriers(command, scanner) : undefined;
  for (const { name, value } of [...assignments, ...exports]) {
    addValue(value, carriers?.has(name) === true || namesSecretValue(name), search);
  }

  for (const invocation of invocations) {
    addArguments(invocation, search);
  }

  return search.found;
}

// A variable that stands where a secret belongs holds one, also in a here-document, which gives no words.
function findCarriers(command: string, scanner: Scanner): Set<string> | undefined {
  const spans = scanner.find(command);
  if (spans.length === 0) {
    return undefined;
  }

  const values = spans.map(({ start, end }) => command.slice(start, end));
  const references = values
    .filter((value) => !/\$\(|`|\s/.test(value))
    .flatMap((value) => value.match(/\$\{?\w+/g) ?? []);
  return new Set(references.map((reference) => reference.replace(/^\$\{?/, '')));
}

function addArguments({ program, arguments: words }: Invocation, search: Search): void {
  const ownFlags = flagsOf(program, words);
  let expected: 'value' | 'headers' | undefined;
  // In `--Key DB_PASSWORD --Value x`, `PutSecret --Value x` and `set a.token x`, an earlier word names the secret.
  let namedBefore = false;

  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    const { text } = word;
    if (expected === 'value' && !anotherFlag.test(text)) {
      addValue(word, true, search);
      expected = text === '' ? expected : undefined;
    } else if (text.startsWith('-')) {
      const cut = text.search(/[=:]/);
      const name = cut === -1 ? text : text.slice(0, cut);
      const isSecret: boolean =
        (name.startsWith('--') ? namesSecretValue(name) : isSecretName(name)) ||
        ownFlags?.includes(name) ||
        (namedBefore && /value$/i.test(name));
      const hasValue = cut !== -1 && cut + 1 < text.length;
      namedBefore &&= !isSecret;
      expected = name === '--header' && program === 'aliyun' ? 'headers' : isSecret && !hasValue ? 'value' : undefined;
      if (!name.startsWith('--') && text.length > 2 && ownFlags?.includes(`${text.slice(0, 2)}*`)) {
        search.found.push({ word, start: 2, end: text.length, whole: true });
      } else if (hasValue && expected === 'headers') {
        addHeader(word, cut + 1, search);
      } else {
        addValue(word, isSecret && hasValue, search, cut + 1);
      }
    } else if (expected === 'headers') {
      addHeader(word, 0, search);
    } else {
      const isPairValue: boolean = namedBefore && /^[\w.-]{0,80}value=/i.test(text);
      const cut = text.indexOf('=');
      addValue(word, isPairValue, search, cut + 1);
      const name = text.slice(cut + 1);
      const isName = isSecretName(name) && /^[\w.-]+$/.test(name);
      if (isName && isPair(words[index - 3], words[index - 1])) {
        addValue(words[index - 2]!, true, search);
      }

      namedBefore = isName || (namedBefore && !isPairValue);
      expected = isName && /^(?:set|--arg)$/.test(words[index - 1]?.text ?? '') ? 'value' : undefined;
    }
  }
}

// `--Parameters.1.Value x --Parameters.1.Key DbPassword` names its secret afterwards.
function isPair(valueFlag: Word | undefined, nameFlag: Word | undefined): boolean {
  const stem = valueFlag && /^(--.*)value$/i.exec(valueFlag.text)?.[1];
  return stem !== undefined && nameFlag?.text.replace(/(?:key|name)$/i, '') === stem;
}

// `aliyun oss` and `docker login` have short flags that mean something else to the rest of the program.
function flagsOf(program: string, words: readonly Word[]): string[] | undefined {
  const table = programFlags();
  const own = table.get(program);
  const subcommand = own && words.find((word) => own.includes(word.text) && !word.text.startsWith('-'));
  return subcommand ? table.get(`${program}:${subcommand.text}`) : own;
}

function addHeader(word: Word, from: number, search: Search): void {
  const start = word.text.indexOf('=', from) + 1;
  if (start > 0 && !/^(?:content-type|accept|host|x-acs-action)=/i.test(word.text.slice(from))) {
    addValue(word, true, search, start);
  }
}

function addValue(word: Word, isSecret: boolean, search: Search, start = 0): void {
  if (!isSecret) {
    for (const span of search.scanner.find(word.text)) {
      search.found.push({ word, start: span.start, end: span.end, whole: false });
    }
  } else if (!notSecret.test(word.text.slice(start))) {
    search.found.push({ word, start, end: word.text.length, whole: true });
  }
}
