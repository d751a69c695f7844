/** The records were read, and they are not what was signed. */
export class VerificationError extends Error {
  override name = 'VerificationError';
  /** The first bad record, when the fault lies in one. */
  readonly sequence: number | undefined;

  constructor(message: string, sequence?: number) {
    super(message);
    this.sequence = sequence;
  }
}
