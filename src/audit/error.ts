import { Fault } from '../model/fault.ts';
import type { Reason } from '../model/reason.ts';
import { because, type ReasonName } from './reasons.ts';

/** Trouble with the audit trail. */
export class AuditError extends Fault {
  override name = 'AuditError';

  constructor(name: ReasonName, values?: Reason['values'], options?: ErrorOptions) {
    super(because(name, values), options);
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
