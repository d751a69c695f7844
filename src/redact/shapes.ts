import secrets from '../../grammars/secrets.json' with { type: 'json' };
import type { Span } from '../shell/types.ts';
import { lazily } from '../text/lazily.ts';
import { listMatches, spanOf } from './spans.ts';

const anyShape = lazily(() => new RegExp(secrets.shapes.map((shape) => shape.hint).join('|')));
const shapes = lazily(() =>
  secrets.shapes.map(({ hint, pattern, exactCase }) => ({
    hint: new RegExp(hint),
    pattern: lazily(() => new RegExp(pattern, exactCase ? 'dg' : 'dgi')),
  })),
);

/** The secrets that their own form gives away, such as a private key or a token with a known prefix. */
export function findShapes(text: string): Span[] {
  if (!hasShapeHint(text)) {
    return [];
  }

  const lower = text.toLowerCase();
  return shapes()
    .filter(({ hint }) => hint.test(lower))
    .flatMap(({ pattern }) => listMatches(text, pattern()))
    .map((match) =>
      spanOf(
        match,
        match.findLastIndex((group) => group !== undefined),
      ),
    );
}

export function hasShapeHint(text: string): boolean {
  // A pattern that ignores case takes several times as long to compile.
  return anyShape().test(text.toLowerCase());
}
