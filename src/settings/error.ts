import { escapeInvisible } from '../text/escape.ts';

/** Settings that cannot be read or used. The message names the file or key and never holds a secret. */
export class SettingsError extends Error {
  override name = 'SettingsError';

  constructor(message: string) {
    super(escapeInvisible(message));
  }
}
