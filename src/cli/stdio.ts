// Setting up Node's streams takes as long as all the rest of a hook, so a pipe or a file is used directly.
import { fstatSync, read, writeSync } from 'node:fs';

/** `closed` says that the reader has left, as `head` does. That is no fault, and what is written then is dropped. */
export type Output = { write(text: string): unknown; isTTY?: boolean; closed?: boolean };

/** Standard input as it arrives. A blocking read would keep a hook's deadline from firing. */
export async function* readStandardInput(): AsyncGenerator<Buffer> {
  for (let chunk = await readChunk(); chunk.length > 0; chunk = await readChunk()) {
    yield chunk;
  }
}

export function openStandardOutput(): Output {
  if (fstatSync(1).isCharacterDevice()) {
    return process.stdout;
  }

  const output: Output = { write: (text) => (output.closed ||= !writeAll(Buffer.from(text))) };
  return output;
}

function readChunk(): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    read(0, Buffer.allocUnsafe(65_536), (error, size, buffer) => {
      if (error?.code === 'EAGAIN') {
        setTimeout(() => resolve(readChunk()), 1);
      } else if (error && error.code !== 'EOF') {
        reject(error);
      } else {
        resolve(buffer.subarray(0, size));
      }
    });
  });
}

/** Waits for a slow reader, and says whether there still is one. */
function writeAll(bytes: Buffer): boolean {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(1, bytes, done);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE' || code === 'ECONNRESET') {
        return false;
      }

      if (code !== 'EAGAIN') {
        throw error;
      }

      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }

  return true;
}
