import type { Advice } from '../advisers/types.ts';
import type { Need } from '../approval/types.ts';
import type { CallInfo } from '../audit/types.ts';
import type { Classification } from '../classify/types.ts';
import type { Action } from '../model/action.ts';
import type { Verdict } from '../model/operation.ts';
import type { Reason } from '../model/reason.ts';
import type { Decision } from '../model/risk.ts';
import type { Ruling } from '../policy/types.ts';

/** A tool call, as a host hands it to the gate. */
export type Call = CallInfo & {
  runId?: string;
  parameters: Record<string, unknown>;
  actions: readonly Action[];
  /** The tool itself changes nothing, whatever its parameters. */
  isReadOnly?: boolean;
};

/** A call on its way through the gate. It holds findings, so only its `Verdict` may be shown or kept. */
export type Review = {
  call: Call;
  classification: Classification;
  rulings: Ruling[];
  advice: Advice[];
  decision: Decision;
  /** Why, when it is not the riskiest ruling that decides. */
  reason?: Reason;
  /** The approvals that an `ask` waits for. */
  needs: Need[];
  /** The decision is only written down, and the call runs whatever it is. */
  isObserved: boolean;
};

/** What a host is to do with a call. A call that is of no interest to the gate has no verdict. */
export type Reply =
  | { decision: 'allow'; verdict?: Verdict; /** The number of the verdict's record. */ record?: number }
  /** The host prompts by itself, and runs the call if the person agrees. */
  | { decision: 'ask'; verdict: Verdict; record?: number }
  | Denial;

export type Denial = { decision: 'deny'; verdict?: Verdict; /** For the agent. */ message: string };

export type Warn = (message: string) => void;
