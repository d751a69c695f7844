import type { Context } from '../context.ts';
import { soleHole, withoutHoles } from '../values/holes.ts';
import { findMention } from '../values/mentions.ts';
import type { Value } from '../values/value.ts';
import { peekText } from './disk.ts';

/** The value of a lone inherited variable such as `$CLI`. It may be a secret, so nothing of it goes into a word. */
export function inheritedText({ text }: Value, { session }: Context): string | undefined {
  const { typed, origin } = soleHole(text.trim()) ?? {};
  const name = origin === 'inherited' || origin === 'trusted' ? /^\$(\w+)$/.exec(typed!)?.[1] : undefined;
  const value = name && session.options.inheritedEnv?.[name];
  return typeof value === 'string' ? value : undefined;
}

const STARTUP_FILES = ['.zshrc', '.bashrc', '.bash_aliases', '.bash_profile'];

/** The user's own alias for a guarded program, such as a single letter. Some hosts load these into the agent's shell. */
export function findInheritedAlias(name: string, home: string | undefined): { file: string; text: string } | undefined {
  for (const startupFile of home !== undefined && /^[\w-]+$/.test(name) ? STARTUP_FILES : []) {
    const file = `${home}/${startupFile}`;
    const code = peekText(file);
    const text = code?.includes(` ${name}=`)
      ? new RegExp(String.raw`^[ \t]*alias ${name}=(?:'(.+?)'|"(.+?)"|([\w./-]+))`, 'm').exec(code)?.slice(1).join('')
      : undefined;
    if (text && findMention(text)?.leading) {
      return { file, text: withoutHoles(text) };
    }
  }
  return undefined;
}
