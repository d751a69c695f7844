import type { Guard } from '../classify/types.ts';
import type { Variables } from '../model/action.ts';

/** One agent host. This part of it is loaded for every call under every host, so it stays light. */
export type Host = {
  name: string;
  guard: Guard;
  /** The folder in which it would keep the gate's records, if it is set up on this machine. */
  findDataDirectory?(env: Variables, home: string): string | undefined;
  /** The gate's settings, if it keeps some in a file of its own: in its usual one, or in the file given. */
  readSettings?(env: Variables, home: string, file?: string): HostSettings | undefined;
};

export type HostSettings = {
  values: unknown;
  origin: string;
  /** Something that the user should know. */ notice?: string;
};
