import type { Guard } from '../classify/types.ts';
import type { Check, DoctorOptions } from '../doctor/check.ts';
import type { Variables } from '../model/action.ts';

/** One agent host. This part of it is loaded for every call under every host, so it stays light. */
export type Host = {
  name: string;
  guard: Guard;
  /** What `doctor` finds of the gate in a host that it lives in. It gives nothing if the gate is not installed there. */
  examine?(options: DoctorOptions): Promise<Examination | undefined>;
  /** The variables that move the settings and records which it keeps for the gate. */
  variables?: readonly string[];
  /** The folder in which it would keep the gate's records, if it is set up on this machine. */
  findDataDirectory?(env: Variables, home: string): string | undefined;
  /** The gate's settings, if it keeps some in a file of its own: in its usual one, or in the file given. */
  readSettings?(env: Variables, home: string, file?: string): HostSettings | undefined;
};

/** `coversInstallation`: the settings, advisers and store were checked too, as the running host sees them. */
export type Examination = { checks: Check[]; coversInstallation: boolean };

export type HostSettings = {
  values: unknown;
  origin: string;
  /** Something that the user should know. */
  notice?: string;
};
