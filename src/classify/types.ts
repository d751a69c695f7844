import type { Operation } from '../model/operation.ts';
import type { AnalysisOptions, ScriptFile } from '../shell/types.ts';

/** An operation and what only policy and advisers may see of it. A finding is never serialised. */
export type Finding = {
  operation: Operation;
  /** `service action` names under which rules find the operation, other than its own: `cs DeleteCluster` for a REST call. */
  aliases: readonly string[];
  /** Unredacted flags by typed name, without dashes. A switch has the value `''`; an unknown value is `undefined`. */
  flags: ReadonlyArray<readonly [name: string, value: string | undefined]>;
  /** Unredacted positional arguments after the action. */
  operands: ReadonlyArray<string | undefined>;
  /** What the shell left open, so that a rule which depends on it takes the stricter outcome. */
  uncertain: { service?: boolean; action?: boolean; profile?: boolean; region?: boolean; flags?: boolean };
  /** It touches the gate itself. `deny` is final; `ask` is a floor that no rule, setting or adviser lowers. */
  protection?: 'ask' | 'deny';
  /** Who signs, by a name that is no secret. Present only on a cloud API call whose signer can be told. */
  signer?: string;
  /** The digest of the script and imports that make the call, by which a rule trusts them. */
  script?: string;
  /** Present on a cloud API call whose service and action are known: the calls that Alibaba's service is asked about. */
  api?: ApiCall;
};

export type ApiCall = {
  /** Written as `Product ApiName` or `Product METHOD /path`, the forms that the service documents. */
  documented: boolean;
  /** Every argument is known, so `operation.command` is the whole call but for its secrets. */
  exact: boolean;
  /** Who the CLI would sign this call as. */
  identity: Identity;
};

export type Identity =
  | { kind: 'key'; profile?: string; region?: string; accessKeyId: string; accessKeySecret: string; token?: string }
  /** A profile in the standard file whose mode only the CLI can turn into credentials. */
  | { kind: 'cli'; profile: string; region?: string }
  /** No credentials are configured. */
  | { kind: 'none' }
  /** Another machine, a `--config-path`, an unknown word or an unreadable file. */
  | { kind: 'unknown'; reason: string };

export type Classification = {
  findings: Finding[];
  /** The whole command, redacted. */
  readonly command: string;
  scripts: ScriptFile[];
};

export type ClassifyOptions = Omit<AnalysisOptions, 'guarded'> & {
  /** The variables that the shell inherits. They choose the profile and credentials, and locate OpenClaw's state. */
  inheritedEnv: Readonly<Record<string, string | undefined>>;
  /** The gate's own files and folders, beyond those that the grammars name: its code, store and key. */
  protectedPaths?: readonly string[];
};
