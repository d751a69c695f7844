import secrets from '../../grammars/secrets.json' with { type: 'json' };
import type { Span } from '../shell/types.ts';
import { lazily } from '../grammar/names.ts';
import { findNamedValues } from './named-values.ts';
import { mask, nameHint } from './names.ts';
import { findValuesBeforeNames } from './pairs.ts';

const anyName = new RegExp(nameHint, 'i');
const anyShape = new RegExp(secrets.shapes.map((shape) => shape.hint).join('|'), 'i');
const wordBreak = /[^\w.-]/;
const none: readonly Span[] = [];
const shapes = secrets.shapes.map(({ hint, pattern }) => ({
  hint: lazily(() => new RegExp(hint, 'i')),
  pattern: lazily(() => new RegExp(pattern, 'dgi')),
}));

/** `findSecrets` for the texts of one command, many of which are asked about several times. */
export class Scanner {
  readonly #results = new Map<string, readonly Span[]>();

  find(text: string): readonly Span[] {
    let spans = isShortWord(text) ? none : this.#results.get(text);
    if (!spans) {
      spans = findSecrets(text);
      this.#results.set(text, spans);
    }

    return spans;
  }
}

/** Masks the secrets in any text: those that follow a telling name, and those with a telling shape. */
export function redactText(text: string): string {
  return maskSpans(text, findSecrets(text));
}

export function findSecrets(text: string): readonly Span[] {
  if (isShortWord(text)) {
    return none;
  }

  const named = anyName.test(text) ? findNamedValues(text).concat(findValuesBeforeNames(text)) : none;
  return anyShape.test(text) ? named.concat(findShapes(text)) : named;
}

// Too short for a telling shape, and with nothing to part a name from a value.
function isShortWord(text: string): boolean {
  return text.length <= 22 && !wordBreak.test(text);
}

function findShapes(text: string): Span[] {
  const spans: Span[] = [];
  for (const { hint, pattern } of shapes) {
    for (let match = hint().test(text) && pattern().exec(text); match; match = pattern().exec(text)) {
      const [start, end] = match.indices![1] ?? match.indices![0]!;
      spans.push({ start, end });
    }
  }

  return spans;
}

/** Replaces each stretch with the mask. Stretches may overlap and come in any order. */
export function maskSpans(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) {
    return text;
  }

  let result = '';
  let position = -1;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start > position) {
      result += text.slice(Math.max(position, 0), start) + mask;
    }

    position = Math.max(position, end);
  }

  return result + text.slice(position);
}
