import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { lazily } from '../grammar/names.ts';
import type { Span } from '../shell/types.ts';
import { findFedSecrets, findManifestSecrets } from './input.ts';
import { findNamedValues } from './named-values.ts';
import { mask, nameHint } from './names.ts';
import { findOpaqueWords } from './opaque.ts';
import { findValuesBeforeNames } from './pairs.ts';
import { findProgramSecrets } from './programs.ts';
import type { Found } from './types.ts';

const anyName = new RegExp(nameHint, 'i');
const anyShape = lazily(() => new RegExp(secrets.shapes.map((shape) => shape.hint).join('|'), 'i'));
const wordBreak = /[^\w.-]/;
const shapes = lazily(() =>
  secrets.shapes.map(({ hint, pattern, exactCase }) => ({
    hint: new RegExp(hint, 'i'),
    pattern: lazily(() => new RegExp(pattern, exactCase ? 'dg' : 'dgi')),
  })),
);

/** Masks the secrets in any text: those that follow a telling name or program, and those with a telling shape. */
export function redactText(text: string): string {
  return maskSpans(text, findSecrets(text));
}

/** `holdsSecret` judges what a word in Base64 decodes to. */
export function findSecrets(text: string, holdsSecret = (decoded: string) => findSecrets(decoded).length > 0): Found[] {
  const found = findOpaqueWords(text, holdsSecret);
  // With nothing to part a name from a value, only a long word can still have a telling shape.
  if (text.length <= 22 && !wordBreak.test(text)) {
    return found;
  }

  return found.concat(
    anyName.test(text) ? [...findNamedValues(text), ...findValuesBeforeNames(text), ...findManifestSecrets(text)] : [],
    anyShape().test(text) ? findShapes(text) : [],
    findProgramSecrets(text),
    findFedSecrets(text),
  );
}

function findShapes(text: string): Span[] {
  return shapes().flatMap(({ hint, pattern }) =>
    (hint.test(text) ? [...text.matchAll(pattern())] : []).map(({ indices }) => {
      const [start, end] = indices!.findLast(Boolean)!;
      return { start, end };
    }),
  );
}

/** Replaces each stretch with the mask. Stretches may overlap and come in any order. */
export function maskSpans(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) {
    return text;
  }

  let result = '';
  let position = -1;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start > position && end > start) {
      result += text.slice(Math.max(position, 0), start) + mask;
    }

    position = end > start ? Math.max(position, end) : position;
  }

  return result + text.slice(Math.max(position, 0));
}
