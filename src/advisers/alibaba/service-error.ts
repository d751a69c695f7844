/** The service answered with an error code. Only the code is kept: its message can quote the signed request. */
export class ServiceError extends Error {
  override name = 'ServiceError';
  /** The same request may succeed later. */
  readonly isPassing: boolean;

  constructor(code: unknown) {
    const shown = /^[\w.]{1,80}$/.test(String(code)) ? String(code) : 'an error';
    super(`it answered ${shown}`);
    this.isPassing = /throttl|unavailable|internal|timeout|busy/i.test(shown);
  }
}
