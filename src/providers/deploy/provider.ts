import data from '../../../grammars/deploy.json' with { type: 'json' };
import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import type { Draft } from '../../grammar/draft.ts';
import { defineGrammar, type Grammar } from '../../grammar/grammar.ts';
import { draftPlain } from '../../grammar/plain.ts';
import type { CommandPattern, GrammarData } from '../../grammar/schema.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { type BasicProgram, toGrammar } from '../basic.ts';
import type { Provider } from '../types.ts';
import { applyPaths } from './rclone.ts';

/** The lists of the `programs` setting, and any parts of a full grammar that say more. */
type Tool = BasicProgram & { grammar?: Partial<GrammarData> };

// With no subcommand, each of them prints its help or version.
const bare: CommandPattern = {
  command: '',
  when: [{ of: 'operands', none: ['*'] }],
  effect: 'read',
  reason: 'grammar.help',
};

/** Tools that change a cloud through its SDK or through another CLI. */
export const deployProvider: Provider = {
  name: 'deploy',
  grammars: Object.entries(data.programs as Record<string, Tool>).map(([name, tool]) => {
    const basic = toGrammar(name, tool);
    const { programs = basic.programs, commands = [] } = tool.grammar ?? {};
    return defineGrammar({
      ...basic,
      ...(data.shared as Partial<GrammarData>),
      ...tool.grammar,
      launchers: programs.map((program) => `${program}@*`),
      commands: [bare, ...commands, ...basic.commands],
    });
  }),
  read: (invocation, _, grammar) => draftTool(invocation, grammar),
  isBasic: true,
};

function draftTool(invocation: Invocation, grammar: Grammar): Draft | undefined {
  const words = grammar.cli === 'terragrunt' ? unwrapRun(invocation.arguments, grammar) : invocation.arguments;
  const [first, ...others] = readArguments(words, grammar);
  const draft = draftPlain(invocation, grammar, [trustOperands(first), ...others.map(trustOperands)]);
  if (draft && grammar.cli === 'rclone') {
    applyPaths(draft, first.operands.slice(1), others.length === 0, grammar);
  }

  return draft;
}

// An unknown word after a read is taken for a name or a path. It could still cancel a dry run.
function trustOperands(parsed: Arguments): Arguments {
  return {
    ...parsed,
    open: parsed.open && parsed.flags.some(({ name }) => /^(?:dry-run|preview-only|help)$/.test(name)),
  };
}

// `run-all apply`, `run --all -- apply` and `stack run apply` are all `apply --all`.
function unwrapRun(words: readonly Word[], grammar: Grammar): readonly Word[] {
  const [{ operands }] = readArguments(words, grammar);
  const start = operands.slice(0, 3).map(({ text }) => text);
  const prefix = /^(?:run-all|run|stack run)(?= )/.exec(start.join(' '))?.[0];
  const dropped = operands.slice(0, prefix?.split(' ').length ?? 0);
  const rest = words.filter((word) => !dropped.includes(word) && word.value !== '--');
  return prefix === undefined || prefix === 'run' ? rest : [...rest, knownWord('--all')];
}
