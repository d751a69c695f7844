// The ways in which a script could come by a guarded name.
import path from 'node:path';
import { LETTER } from '../../text/files.ts';
import type { Context } from '../context.ts';
import { spendOnText } from '../limits.ts';
import { findHandedCall } from '../programs/handed.ts';
import { locateFile, textOf } from '../programs/locate.ts';
import { findInNamesakes } from '../programs/namesakes.ts';
import { FOLDER, LEFT_FOLDERS, OTHER_FOLDERS, outlivesShell, POSITIONAL } from '../state/keys.ts';
import { visible } from '../state/variables.ts';
import { anyName } from '../values/holes.ts';
import { findMention } from '../values/mentions.ts';
import { slice, textsOf, type Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';

/** Whether the running file, comments aside, names neither a guarded program nor a variable that holds a key. */
export function isPlainScript({ unit, session }: Context): boolean {
  const code = withoutComments(unit.text);
  return !findMention(code) && !session.options.secretVariables?.some((name) => code.includes(name));
}

/** Whether these arguments hold a call, or a guarded name is in a variable, function, alias or written file that the shell can see. */
export function holdsGuardedName(words: readonly Value[], context: Context): boolean {
  const { store } = context;
  const values = store
    .keys()
    .filter((key) => ![FOLDER, LEFT_FOLDERS, OTHER_FOLDERS, POSITIONAL].includes(key))
    .flatMap((key) => (outlivesShell(key) ? store.get(key) : visible(key, context)))
    .flatMap(({ items, definition }) =>
      definition ? slice(definition.unit, definition.node.pos, definition.node.end) : items,
    );
  return (findHandedCall(words) ?? summarize(values).mention) !== undefined;
}

const IN_PATH = `[${LETTER}$*{}./-]`;
const SCRIPT_NAME = new RegExp(
  String.raw`(?<!${IN_PATH})(?:${IN_PATH}{1,200}\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl)|\./[${LETTER}/-]+)(?![\w$.])`,
  'g',
);
const VARIABLE_FOLDER = /^.*\$[^/]*\/|^\/(?!.*\/)/;

/** Whether the script or its arguments name another, in whatever role, that makes a guarded call or names one that does. */
export function namesGuardedScript(words: readonly Value[], context: Context): boolean {
  const texts = new Map([[context.unit.file!, [context.unit.text, ...textsOf(words)].join(' ')]]);
  for (const [file, text] of texts) {
    for (const typed of new Set(withoutComments(text).match(SCRIPT_NAME))) {
      const name = typed.replace(VARIABLE_FOLDER, '').replace(/\$\{?[\w$]*\}?|\*+/g, anyName());
      if (findInNamesakes(name, context)) {
        return true;
      }
      for (const found of [name, path.join(path.dirname(file), name)].flatMap((at) => locateFile(at, context))) {
        const content = texts.has(found.path) ? undefined : textOf(found, context);
        if (content !== undefined) {
          texts.set(found.path, content);
          if (findMention(content)?.call) {
            return true;
          }
        }
      }
    }
  }
  return false;
}

function withoutComments(text: string): string {
  spendOnText(text);
  return text.replace(/^[ \t]*#.*/gm, '');
}
