import type { Finding } from '../classify/types.ts';
import type { Reason } from '../model/reason.ts';
import type { Decision } from '../model/risk.ts';

/** What local policy says of one finding. */
export type Ruling = {
  finding: Finding;
  decision: Decision;
  /** What decided: the default for the effect, a changed `effects` setting, a user's rule or self-protection. */
  basis: 'default' | 'effects' | 'rule' | 'protection' | 'split';
  /** The deciding setting, such as `rules[2]` or `effects.write`, or `self-protection`. */
  rule: string;
  reason: Reason;
  /** The groups that matching rules name, with how many of each must agree. */
  groups?: Array<{ name: string; approvals: number }>;
};
