import { defineGrammar, type Grammar } from '../grammar/grammar.ts';
import { draftPlain } from '../grammar/plain.ts';
import type { CommandPattern } from '../grammar/schema.ts';
import type { Provider } from './types.ts';

/** A program's subcommands by effect, as the `programs` setting lists them. Every other one is a write. */
export type BasicProgram = { reads: readonly string[]; deletes?: readonly string[]; secrets?: readonly string[] };

/** Guards programs of which no more is known than those lists. */
export function createBasicProvider(name: string, programs: Readonly<Record<string, BasicProgram>>): Provider {
  return {
    name,
    grammars: Object.entries(programs).map(([program, lists]) => toGrammar(program, lists)),
    read: (invocation, _, grammar) => draftPlain(invocation, grammar),
    isBasic: true,
  };
}

export function toGrammar(program: string, { reads, deletes = [], secrets = [] }: BasicProgram): Grammar {
  const commands: CommandPattern[] = [
    ...rows(secrets, 'secret'),
    ...rows(deletes, 'destructive'),
    ...rows(reads, 'read'),
    { command: '* *', effect: 'write', reason: 'grammar.not-a-read' },
    { command: '*', effect: 'write', reason: 'grammar.not-a-read' },
    {
      command: '',
      when: [
        { of: 'flags', some: ['version'] },
        { of: 'flags', only: ['version'] },
      ],
      effect: 'read',
    },
    { command: '', effect: 'write', reason: 'grammar.not-a-read' },
  ];
  const flags = { switches: ['help version'], valued: [], short: {} };
  return defineGrammar({ programs: [program.toLowerCase()], launchers: [`${program}@*`], flags, commands });
}

function rows(commands: readonly string[], effect: CommandPattern['effect']): CommandPattern[] {
  return commands.map((command) => ({ command: command.toLowerCase(), effect }));
}
