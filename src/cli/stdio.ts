// Setting up Node's streams takes as long as all the rest of a hook, so a pipe or a file is used directly.
import { read } from 'node:fs';

/** Standard input as it arrives. A blocking read would keep a hook's deadline from firing. */
export async function* readStandardInput(): AsyncGenerator<Buffer> {
  for (let chunk = await readChunk(); chunk.length > 0; chunk = await readChunk()) {
    yield chunk;
  }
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
