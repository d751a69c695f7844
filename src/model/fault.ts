import { type Reason, say, verbatim } from './reason.ts';

/** An error that is safe to show. Its message is in English, and `why` can be said in the reader's language. */
export class Fault extends Error {
  readonly why: Reason;

  constructor(why: Reason, options?: ErrorOptions) {
    super(say(why), options);
    this.why = why;
  }
}

/** Why something failed, whatever was thrown. */
export function toReason(error: unknown): Reason {
  return error instanceof Fault ? error.why : verbatim(error instanceof Error ? error.message : String(error));
}
