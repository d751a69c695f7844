import type { Context } from '../context.ts';
import { soleHole } from '../values/holes.ts';
import type { Value } from '../values/value.ts';

/** The value of a lone inherited variable such as `$CLI`. It may be a secret, so nothing of it goes into a word. */
export function inheritedText({ text }: Value, { session }: Context): string | undefined {
  const { typed, origin } = soleHole(text.trim()) ?? {};
  const name = origin === 'inherited' || origin === 'trusted' ? /^\$(\w+)$/.exec(typed!)?.[1] : undefined;
  const value = name && session.options.inheritedEnv?.[name];
  return typeof value === 'string' ? value : undefined;
}
