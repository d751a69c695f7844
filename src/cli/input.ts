import { read } from 'node:fs';

/** All of standard input. Setting up Node's stream takes as long as a hook's check, and a blocking read would stop its deadline. */
export function readStandardInput(): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const readMore = () =>
      read(0, Buffer.allocUnsafe(65_536), (error, size, buffer) => {
        if (error?.code === 'EAGAIN') {
          setTimeout(readMore, 1);
        } else if (error) {
          reject(error);
        } else if (size === 0) {
          resolve(Buffer.concat(chunks));
        } else {
          chunks.push(buffer.subarray(0, size));
          readMore();
        }
      });
    readMore();
  });
}
