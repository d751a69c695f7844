import type { Classification, Finding, Operation } from '../classify/types.ts';

export type Decision = 'allow' | 'ask' | 'deny';

/** What local policy says of one finding. */
export type Ruling = {
  finding: Finding;
  decision: Decision;
  /** What decided: the default for the effect, a changed `effects` setting, a user's rule or self-protection. */
  basis: 'default' | 'effects' | 'rule' | 'protection';
  /** The deciding setting, such as `rules[2]` or `effects.write`, or `self-protection`. */
  rule: string;
  reason: string;
};

/** Local policy's answer for a tool call. It holds findings, so only its `Verdict` may be shown. */
export type Judgement = { decision: Decision; rulings: Ruling[]; classification: Classification };

/** The redacted result that the CLI prints, the library returns and records keep. */
export type Verdict = {
  decision: Decision;
  /** Why, taken from the riskiest deciding operation. */
  reason: string;
  command: string;
  operations: Array<Operation & { decision: Decision; rule: string }>;
};
