import type { ShellCall } from '../../context.ts';
import type { Value } from '../../values/value.ts';

/** A source, with the marks of what the command spelled. */
export type Code = {
  text: string;
  marks?: Value['marks'];
  path?: string;
  /** What Python's `-m` names. Then there is no text. */
  module?: string;
  /** It came on the standard input, which the programs that it starts therefore do not get. */
  isInput?: boolean;
  /** A test runner may call any of its functions. */
  callsAll?: boolean;
};

/** The script that was traced, with its arguments, its folder and the text of all that it may import. */
export type Traced = { code: Code; call: ShellCall; cwd: string; text: string };
