import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { splitName } from '../grammar/names.ts';
import { lazily } from '../text/lazily.ts';
import { isListed, listNames } from '../text/lists.ts';

/** What stands in for a secret. It needs no quoting in a shell, JSON or Markdown. */
export const mask = 'REDACTED';

/**
 * What a flag, variable or key of some name holds. Only the value can tell whether `--Key` or `S3_KEY` is a secret:
 * the first `may` be one, and the second is `likely` to be. `KeyId` only `describes` something.
 */
type Holding = 'secret' | 'likely' | 'may' | 'script' | 'describes';

/** An `unsure` secret is shown after all where it turns out to be what an operation acts on. */
export type Certainty = 'sure' | 'unsure';

const maximumLength = 200;
const shortestScriptName = 'script'.length;

const tables = lazily(() => ({
  words: new Set(listNames(secrets.words)),
  unsureWords: new Set(listNames(secrets.unsureWords)),
  descriptors: new Set(listNames(secrets.descriptors)),
  endings: [
    [endsWithAny(secrets.harmless), 'describes'],
    [endsWithAny(secrets.identifiers), 'likely'],
    [endsWithAny(secrets.scripts), 'script'],
    [endsWithAny(secrets.endings), 'secret'],
  ] as const,
}));

/** Source of a pattern that every secret name contains, so that most text is passed over in one scan. */
export const nameHint = secrets.hint;
const hint = new RegExp(nameHint, 'i');

const noSecret = /^(?:true|false|null|none|fileb?:\/\/\S*|)$/i;
const location =
  /^(?:\/[\w.-]{1,20}\/|[~.]{1,2}\/|arn:|acs:|alias\/|projects\/|ssh-\w+ |[\w./-]{1,400}\.[a-z][a-z\d]{1,6}$|[a-z\d_.-]+\/[a-z\d_./-]*$)/;

/** Whether a secret's name could stand anywhere in a text. */
export function hasNameHint(text: string): boolean {
  return hint.test(text);
}

/** Whether the name alone says that it holds a secret: `DB_PASSWORD` and `STRIPE_KEY` do, `SecretName` does not. */
export function isSecretName(name: string): boolean {
  const holding = hint.test(name) && readName(name);
  return holding === 'secret' || holding === 'likely';
}

/** Whether some value of this name could be a secret. */
export function mayHoldSecret(name: string): boolean {
  const holding = hint.test(name) && readName(name);
  return Boolean(holding) && holding !== 'describes';
}

/** Whether a value of this name is an id or the like, however random it looks. */
export function onlyDescribes(name: string): boolean {
  return readName(name) === 'describes';
}

/** Whether a flag or variable of this name takes shell text. */
export function takesScript(name: string): boolean {
  return (
    name.length >= shortestScriptName && isListed(name.toLowerCase().replaceAll(/[^a-z]/g, ''), secrets.scriptFlags)
  );
}

/** The same for a word that may be a flag, with or without its value. */
export function isScriptFlag(word: string): boolean {
  return word.startsWith('-') && word.length > shortestScriptName && takesScript(word.replace(/[=:].*/s, ''));
}

/** Whether this value of this name is a secret. */
export function judgeValue(name: string, value: string): Certainty | undefined {
  switch (hint.test(name) && !noSecret.test(value) && readName(name)) {
    case 'secret': {
      // Several CLIs name the secret to act on with `--secret`.
      return name === '--secret' && !looksLikePassword(value) ? 'unsure' : 'sure';
    }

    case 'likely': {
      return location.test(value) ? undefined : 'unsure';
    }

    case 'may': {
      return looksLikePassword(value) ? 'unsure' : undefined;
    }

    // A script that can be read is searched like any other text.
    case 'script': {
      return /\s|^@/.test(value) || location.test(value) ? undefined : 'sure';
    }

    default: {
      return undefined;
    }
  }
}

/** Tells `Tr0ub4dor` and `9f86d081884c7d65` from `cost-center` and `reports/Q1.csv`. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 8 || /^[$`@{[]|\s/.test(value) || !/\d/.test(value) || location.test(value)) {
    return false;
  }

  return (/[a-z]/.test(value) && /[A-Z!@#%^&*]/.test(value)) || /[a-z\d]{16}|^[\da-f-]{32,}$/i.test(value);
}

function readName(name: string): Holding | undefined {
  const { words, unsureWords, endings, descriptors } = tables();
  const parts = splitName(name.slice(-maximumLength)).filter((word) => !/^\d/.test(word));
  if (parts[0] === 'no' || ['PWD', 'OLDPWD', '-sk'].includes(name)) {
    return undefined;
  }

  // A word such as `name` or `policy` after the secret word says that the value only describes the secret.
  for (let end = parts.length; end > 0; end--) {
    const last = parts[end - 1]!;
    const joined = parts.slice(Math.max(end - 4, 0), end).join('');
    const holding = endings.find(([pattern]) => pattern.test(joined))?.[1] ?? (words.has(last) ? 'secret' : undefined);
    if (holding) {
      return holding;
    }

    if (unsureWords.has(last)) {
      return end === parts.length && /^\w+_[a-z]+\d*$/i.test(name) ? 'likely' : 'may';
    }

    if (descriptors.has(last)) {
      return 'describes';
    }
  }

  return /key$/i.test(name) ? 'may' : undefined;
}

function endsWithAny(list: readonly string[]): RegExp {
  return new RegExp(`(?:${listNames(list).join('|')})$`);
}
