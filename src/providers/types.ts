import type { Sdk } from '../code/types.ts';
import type { Draft } from '../grammar/draft.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Machine } from '../machine/machine.ts';
import type { Invocation } from '../shell/types.ts';
import type { ToolReader } from './tools.ts';

/** All that is known of one cloud. SDK calls and tools are put into its CLI's words, so that `read` judges every door. */
export type Provider = {
  name: string;
  /** One for each of its CLIs. They give the programs, the keys of the scope, and the protected files and variables. */
  grammars: readonly Grammar[];
  /** The operations of one run of a program, which `grammar` describes. Nothing means that it touches no cloud. */
  read(invocation: Invocation, machine: Machine, grammar: Grammar): Draft | Draft[] | undefined;
  /** The program of its own that such arguments are surely meant for, when they are given to an unknown one. */
  recognise?(words: readonly string[]): string | undefined;
  /** Puts the calls of its Python and JavaScript libraries into its CLI's words. */
  sdk?: Sdk;
  /** The credentials in its files, which are masked wherever they appear. */
  listSecrets?(machine: Machine): string[];
  /** Its MCP servers. */
  tools?: ToolReader;
  /** Its programs are only lists of reads, which the `programs` setting may replace. */
  isBasic?: boolean;
};
