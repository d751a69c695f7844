import { mayFeedSecret } from './input.ts';
import { hasNameHint, isScriptFlag, takesScript } from './names.ts';
import { hasOpaqueWord } from './opaque.ts';
import { hasProgramHint } from './programs.ts';
import { hasShapeHint } from './shapes.ts';
import type { Explained } from './types.ts';

/**
 * Whether any search could find a secret in a command or its words. Most commands have no clue, and one look at all
 * their text together costs a fraction of searching each word.
 */
export function hasClue(command: string, { invocations, assignments, exports }: Explained): boolean {
  let all = command;
  for (const { name, value } of assignments.concat(exports)) {
    if (takesScript(name)) {
      return true;
    }

    all += `\n${name}\n${value.text}`;
  }

  for (const { program, arguments: words } of invocations) {
    all += `\n${program}`;
    for (const { text } of words) {
      if (isScriptFlag(text)) {
        return true;
      }

      all += `\n${text}`;
    }
  }

  return hasNameHint(all) || hasShapeHint(all) || hasProgramHint(all) || mayFeedSecret(all) || hasOpaqueWord(all);
}
