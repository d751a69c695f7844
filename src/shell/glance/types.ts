import type { PlainCall } from '../context.ts';
import type { AnalysisOptions, Invocation, Redirection } from '../types.ts';

export type Glance = {
  /** One for each folder that the program may start in. */
  invocations: Array<Pick<Invocation, 'program' | 'arguments' | 'cwd' | 'via'>>;
  redirections: Array<Omit<Redirection, 'source'>>;
  /** The inherited variables that its words hold. */
  variables: string[];
};

/** A glance that is under way. */
export type Walk = Glance & {
  options: AnalysisOptions;
  /** The folders that the shell may be in now, and all that it has been in. */
  folders: string[];
  visited: string[];
  /** The names of the files that it writes. */
  written: string[];
  /** The calls so far, with those that `find` and `xargs` start. */
  calls: PlainCall[];
};
