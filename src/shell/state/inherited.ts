import { createFileReader } from '../../text/files.ts';
import { groupBy } from '../../text/group.ts';
import type { Context } from '../context.ts';
import { soleHole, withoutHoles } from '../values/holes.ts';
import { findMention } from '../values/mentions.ts';
import type { Value } from '../values/value.ts';

/** The value of a lone inherited variable such as `$CLI`. It may be a secret, so nothing of it goes into a word. */
export function inheritedText({ text }: Value, { session }: Context): string | undefined {
  const { typed, origin } = soleHole(text.trim()) ?? {};
  const name = origin === 'inherited' || origin === 'trusted' ? /^\$(\w+)$/.exec(typed!)?.[1] : undefined;
  const value = name && session.options.inheritedEnv?.[name];
  return typeof value === 'string' ? value : undefined;
}

const STARTUP_FILES = ['.zshrc', '.bashrc', '.bash_aliases', '.bash_profile'];
const ALIAS = /^[ \t]*alias ([\w-]+)=(?:'(.+?)'|"(.+?)"|([\w./-]+))/gm;

const readAliases = createFileReader((code) =>
  groupBy(
    Array.from(code.matchAll(ALIAS), ([, name, ...texts]) => ({ name: name!, text: texts.join('') })),
    ({ name }) => name,
  ),
);

/** The user's own alias for a guarded program, such as a single letter. Some hosts load these into the agent's shell. */
export function findInheritedAlias(name: string, home: string | undefined): { file: string; text: string } | undefined {
  for (const file of home === undefined ? [] : STARTUP_FILES.map((each) => `${home}/${each}`)) {
    const aliases = readAliases(file);
    // Which definition holds may depend on a branch, so the last that leads to a guarded program counts.
    const alias = aliases instanceof Map && aliases.get(name)?.findLast(({ text }) => findMention(text)?.leading);
    if (alias) {
      return { file, text: withoutHoles(alias.text) };
    }
  }
  return undefined;
}
