import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { lazily, listNames, splitName } from '../grammar/names.ts';
import { memoize } from '../grammar/memoize.ts';

/** What stands in for a secret. It needs no quoting in a shell, JSON or Markdown. */
export const mask = 'REDACTED';

const maximumLength = 200;

const tables = lazily(() => ({
  words: new Set(listNames(secrets.words)),
  endings: listNames(secrets.endings),
  harmless: listNames(secrets.harmless),
  descriptors: new Set(listNames(secrets.descriptors)),
}));

/** Source of a pattern that every secret name contains, so that most text is passed over in one scan. */
export const nameHint = secrets.hint;
const hint = new RegExp(nameHint, 'i');

/** `isSecretName` for what is known to be a name. Any other text could be a secret, and is not to be remembered. */
export const namesSecretValue = memoize(isSecretName);

/** Whether a flag, variable or key of this name holds a secret: `DB_PASSWORD` does, `SecretName` does not. */
export function isSecretName(name: string): boolean {
  if (!hint.test(name) || name === 'PWD' || name === 'OLDPWD') {
    return false;
  }

  const { words, endings, harmless, descriptors } = tables();
  const parts = splitName(name.slice(-maximumLength)).filter((word) => !/^\d/.test(word));
  if (parts[0] === 'no') {
    return false;
  }

  // A word such as `name` or `policy` after the secret word says that the value only describes the secret.
  for (let end = parts.length; end > 0; end--) {
    const joined = parts.slice(Math.max(end - 4, 0), end).join('');
    if (harmless.some((ending) => joined.endsWith(ending))) {
      return false;
    }

    if (words.has(parts[end - 1]!) || endings.some((ending) => joined.endsWith(ending))) {
      return true;
    }

    if (descriptors.has(parts[end - 1]!)) {
      return false;
    }
  }

  return false;
}
