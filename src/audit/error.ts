import { say, verbatim, type Reason } from '../model/reason.ts';
import { reason, type ReasonName } from './reasons.ts';

/** Trouble with the audit trail. Its message is in English, and `why` can be said in the reader's language. */
export class AuditError extends Error {
  override name = 'AuditError';
  readonly why: Reason;

  constructor(name: ReasonName, values?: Reason['values'], options?: ErrorOptions) {
    const why = reason(name, values);
    super(say(why), options);
    this.why = why;
  }
}

/** The records were read, and they are not what was signed. */
export class VerificationError extends AuditError {
  override name = 'VerificationError';

  /** The first bad record, when the fault lies in one. */
  get sequence(): number | undefined {
    return this.why.values?.sequence as number | undefined;
  }
}

/** A filter as typed that means nothing. */
export class FilterError extends AuditError {
  override name = 'FilterError';
}

export function toReason(error: unknown): Reason {
  return error instanceof AuditError ? error.why : verbatim(error instanceof Error ? error.message : String(error));
}
