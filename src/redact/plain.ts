import { hasClue } from './clues.ts';
import { collectSecrets } from './collect.ts';
import { unquote } from './copies.ts';
import { Scanner } from './scanner.ts';
import { allOf } from './spans.ts';
import type { Explained } from './types.ts';

/**
 * Whether a `Redactor` could mask anything in a plain command: one that sets no variable, reads no file and has no
 * operation. It makes the same searches, but takes every script and every text in Base64 to hold a secret.
 */
export function mayNeedMask(
  command: string,
  invocations: Explained['invocations'],
  credentials: readonly string[],
): boolean {
  const bare = unquote(command);
  if (credentials.some((credential) => bare.includes(unquote(credential)))) {
    return true;
  }

  const analysis = { invocations, assignments: [], exports: [] };
  if (!hasClue(command, analysis)) {
    return false;
  }

  const scanner = new Scanner([], () => true);
  const tools = { scanner, findInScript: (text: string) => [allOf(text)] };
  return scanner.find(command).length > 0 || collectSecrets(command, analysis, tools).length > 0;
}
