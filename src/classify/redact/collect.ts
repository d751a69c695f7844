import secrets from '../../../grammars/secrets.json' with { type: 'json' };
import type { Analysis, Invocation, Word } from '../../shell/types.ts';
import { lazily, listNames } from '../grammar/names.ts';
import { isSecretName } from './names.ts';
import { findSecrets } from './text.ts';

/** A stretch of a word's text that is secret. */
export type Secret = {
  word: Word;
  start: number;
  end: number;
  /** It is the value of a flag or variable, and not a field somewhere inside one. */
  whole: boolean;
};

export type Explained = Pick<Analysis, 'invocations' | 'assignments'>;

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
export function collectSecrets(command: string, { invocations, assignments }: Explained): Secret[] {
  const found: Secret[] = [];
  const seen = new Set<Word>();
  const carriers = assignments.length > 0 ? findCarriers(command) : undefined;
  const addVariable = (name: string, value: Word) => {
    const isSecret = carriers?.has(name) === true || isSecretName(name);
    addValue(value, isSecret, found);
    if (isSecret) {
      seen.add(value);
    }
  };

  assignments.forEach(({ name, value }) => addVariable(name, value));
  for (const invocation of invocations) {
    addArguments(invocation, found);
    for (const [name, value] of invocation.env) {
      // Every later program gets the same exported variables again.
      if (value && !seen.has(value)) {
        addVariable(name, value);
      }
    }
  }

  return found;
}

// A variable that stands where a secret belongs holds one, also in a here-document, which gives no words.
function findCarriers(command: string): Set<string> {
  const values = findSecrets(command).map(({ start, end }) => command.slice(start, end));
  const references = values
    .filter((value) => !/\$\(|`|\s/.test(value))
    .flatMap((value) => value.match(/\$\{?\w+/g) ?? []);
  return new Set(references.map((reference) => reference.replace(/^\$\{?/, '')));
}

function addArguments({ program, arguments: words }: Invocation, found: Secret[]): void {
  const ownFlags = flagsOf(program, words);
  let expected: 'value' | 'headers' | undefined;
  // In `--Key DB_PASSWORD --Value x`, `PutSecret --Value x` and `set a.token x`, an earlier word names the secret.
  let namedBefore = false;

  for (const [index, word] of words.entries()) {
    const { text } = word;
    if (expected === 'value' && !anotherFlag.test(text)) {
      addValue(word, true, found);
      expected = text === '' ? expected : undefined;
    } else if (text.startsWith('-')) {
      const cut = text.search(/[=:]/);
      const name = cut === -1 ? text : text.slice(0, cut);
      const isSecret: boolean = isSecretName(name) || ownFlags?.includes(name) || (namedBefore && /value$/i.test(name));
      const hasValue = cut !== -1 && cut + 1 < text.length;
      namedBefore &&= !isSecret;
      expected = name === '--header' && program === 'aliyun' ? 'headers' : isSecret && !hasValue ? 'value' : undefined;
      if (!name.startsWith('--') && text.length > 2 && ownFlags?.includes(`${text.slice(0, 2)}*`)) {
        found.push({ word, start: 2, end: text.length, whole: true });
      } else if (hasValue && expected === 'headers') {
        addHeader(word, cut + 1, found);
      } else {
        addValue(word, isSecret && hasValue, found, cut + 1);
      }
    } else if (expected === 'headers') {
      addHeader(word, 0, found);
    } else {
      const isPairValue: boolean = namedBefore && /^[\w.-]{0,80}value=/i.test(text);
      addValue(word, isPairValue, found, text.indexOf('=') + 1);
      const name = text.slice(text.indexOf('=') + 1);
      const isName = isSecretName(name) && /^[\w.-]+$/.test(name);
      if (isName && isPair(words[index - 3], words[index - 1])) {
        addValue(words[index - 2]!, true, found);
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

function addHeader(word: Word, from: number, found: Secret[]): void {
  const start = word.text.indexOf('=', from) + 1;
  if (start > 0 && !/^(?:content-type|accept|host|x-acs-action)=/i.test(word.text.slice(from))) {
    addValue(word, true, found, start);
  }
}

function addValue(word: Word, isSecret: boolean, found: Secret[], start = 0): void {
  if (!isSecret) {
    for (const span of findSecrets(word.text)) {
      found.push({ word, ...span, whole: false });
    }
  } else if (!notSecret.test(word.text.slice(start))) {
    found.push({ word, start, end: word.text.length, whole: true });
  }
}
