import { findFedSecrets, findManifestSecrets } from './input.ts';
import { findNamedValues } from './named-values.ts';
import { hasNameHint } from './names.ts';
import { findOpaqueWords } from './opaque.ts';
import { findValuesBeforeNames } from './pairs.ts';
import { findProgramSecrets } from './programs.ts';
import { findShapes } from './shapes.ts';
import { maskSpans } from './spans.ts';
import type { Found } from './types.ts';

const longestWithoutShape = 22;
// Nothing in it parts a name from a value, and it does not start with a run that could be random.
const plainWord = new RegExp(String.raw`^(?![A-Za-z\d]{12})[\w.-]{0,${longestWithoutShape}}$`);

/** Masks the secrets in any text: those that follow a telling name or program, and those with a telling shape. */
export function redactText(text: string): string {
  return maskSpans(text, findSecrets(text));
}

/** Whether a text is one of the short words, as most are, in which `findSecrets` can find nothing. */
export function isPlainWord(text: string): boolean {
  return plainWord.test(text);
}

/** `holdsSecret` judges what a word in Base64 decodes to. */
export function findSecrets(text: string, holdsSecret = hasSecret): Found[] {
  const found = findOpaqueWords(text, holdsSecret);
  // A single word has no name, program or input in it.
  if (!/[^\w.-]/.test(text)) {
    return text.length > longestWithoutShape ? found.concat(findShapes(text)) : found;
  }

  const named = hasNameHint(text)
    ? findNamedValues(text).concat(findValuesBeforeNames(text), findManifestSecrets(text))
    : [];
  return found.concat(named, findShapes(text), findProgramSecrets(text), findFedSecrets(text));
}

function hasSecret(text: string): boolean {
  return findSecrets(text).length > 0;
}
