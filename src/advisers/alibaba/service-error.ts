import { Fault } from '../../model/fault.ts';
import { because } from './reasons.ts';

/** The service answered with an error code. Only the code is kept: its message can quote the signed request. */
export class ServiceError extends Fault {
  /** The same request may succeed later. */
  readonly isPassing: boolean;

  constructor(given: unknown) {
    const code = /^[\w.]{1,80}$/.exec(String(given))?.[0];
    super(code ? because('errorCode', { code }) : because('error'));
    this.isPassing = /throttl|unavailable|internal|timeout|busy/i.test(code ?? '');
  }
}
