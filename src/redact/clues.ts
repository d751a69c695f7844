import { mayFeedSecret } from './input.ts';
import { hasNameHint, isScriptFlag, takesScript } from './names.ts';
import { hasOpaqueWord } from './opaque.ts';
import { hasProgramHint } from './programs.ts';
import { hasShapeHint } from './shapes.ts';
import type { Explained } from './types.ts';

// Beyond this, looking for each word in turn would take quadratic time.
const longestCompared = 4000;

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
    all += standsIn(command, program) ? '' : `\n${program}`;
    for (const { text } of words) {
      if (isScriptFlag(text)) {
        return true;
      }

      all += standsIn(command, text) ? '' : `\n${text}`;
    }
  }

  return hasNameHint(all) || hasShapeHint(all) || hasProgramHint(all) || mayFeedSecret(all) || hasOpaqueWord(all);
}

// Most words stand in the command as they are, between spaces or quotes, and need no second look.
function standsIn(command: string, word: string): boolean {
  const start = command.length < longestCompared && !mayFeedSecret(word) ? command.indexOf(word) : -1;
  return start !== -1 && isEdge(command[start - 1]) && isEdge(command[start + word.length]);
}

function isEdge(character = ' '): boolean {
  return ' "\'\n;'.includes(character);
}
