import { fstatSync, writeSync } from 'node:fs';
import type { OutputStream } from '../context.ts';

const descriptor = 1;

/**
 * Standard output for the one write of a single check. Setting up Node's stream takes as long as the check itself, so
 * `openStream` is called only for a terminal, or for what a direct write leaves over.
 */
export function createQuickStdout(openStream: () => OutputStream): OutputStream {
  if (fstatSync(descriptor).isCharacterDevice()) {
    return openStream();
  }

  const write = (text: string) => {
    const bytes = Buffer.from(text);
    const written = tryWrite(bytes);
    return written === bytes.length || openStream().write(bytes.subarray(written));
  };

  return { write } as OutputStream;
}

function tryWrite(bytes: Buffer): number {
  try {
    return writeSync(descriptor, bytes);
  } catch {
    // The stream waits for a full pipe, and reports any other fault.
    return 0;
  }
}
