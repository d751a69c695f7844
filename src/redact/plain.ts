import { knownWord } from '../grammar/words.ts';
import { collectSecrets } from './collect.ts';
import { unquote } from './copies.ts';
import { Scanner } from './scanner.ts';
import { allOf } from './spans.ts';

type Call = { program: string; words: readonly string[] };

/**
 * Whether a `Redactor` could mask anything in a plain command: one that sets no variable, reads no file and has no
 * operation. It makes the same searches, but takes every script and every text in Base64 to hold a secret.
 */
export function mayHoldSecrets(command: string, calls: readonly Call[], credentials: readonly string[]): boolean {
  const scanner = new Scanner([], () => true);
  const bare = unquote(command);
  if (scanner.find(command).length > 0 || credentials.some((credential) => bare.includes(unquote(credential)))) {
    return true;
  }

  const invocations = calls.map(({ program, words }) => ({ program, arguments: words.map(knownWord) }));
  return (
    collectSecrets(
      command,
      { invocations, assignments: [], exports: [] },
      { scanner, findInScript: (text) => [allOf(text)] },
    ).length > 0
  );
}
