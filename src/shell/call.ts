import type { ShellCall } from './context.ts';
import type { CodePlace } from './syntax/unit.ts';
import { programName } from './values/mentions.ts';
import type { Value } from './values/value.ts';

export function toCall(words: readonly Value[], place: CodePlace): ShellCall {
  return { name: words[0]!, program: programName(words[0]!.text), words: words.slice(1), place };
}
