import * as v from 'valibot';
import { type BasicProgram, createBasicProvider } from '../providers/basic.ts';
import { providers } from '../providers/list.ts';
import type { Provider } from '../providers/types.ts';
import { choice, described, notList, section, text } from './fields.ts';

const subcommands = v.array(v.pipe(text, v.regex(/^(?!.*(?:^|\s)-)/, 'a subcommand without flags')));

const program = section({
  reads: v.optional(described('Subcommands that only read.', subcommands), []),
  deletes: v.optional(described('Subcommands that delete.', subcommands)),
  secrets: v.optional(described('Subcommands that print a credential.', subcommands)),
});

const name = v.pipe(
  v.string(),
  v.regex(/^\w[\w.+-]*$/, "a program's name, without a folder"),
  v.check(
    (given) =>
      !['file', 'shell'].includes(given) &&
      !providers.some(
        ({ isBasic, grammars }) => !isBasic && grammars.some(({ programs }) => programs.includes(given.toLowerCase())),
      ),
    'a program that is not already guarded in full (use rules for that one)',
  ),
);

export const programsSchema = notList(v.record(name, program));

const clouds = providers.filter(({ tools }) => tools).map((provider) => provider.name);

export const serversSchema = notList(v.record(text, choice([...clouds, 'none'])));

/** The built-in providers, after one for the `programs` setting, which so replaces a built-in list of reads. */
export function listProviders({ programs }: { programs: Record<string, BasicProgram> }): readonly Provider[] {
  return Object.keys(programs).length === 0 ? providers : [createBasicProvider('programs', programs), ...providers];
}
