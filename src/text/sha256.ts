/** The digest in hexadecimal. Loading node:crypto takes milliseconds, and most commands need none, so it waits for a use. */
export function sha256(data: string | Buffer): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', data);
}
