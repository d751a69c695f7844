import { EventEmitter } from 'node:events';
import { read } from 'node:fs';

/** Standard input for one hook, with only the events of a stream. Setting up Node's own takes as long as the check. */
export function createQuickStdin(): NodeJS.ReadableStream {
  const input = new EventEmitter();
  const readMore = () =>
    read(0, Buffer.allocUnsafe(65_536), (error, size, buffer) => {
      if (error?.code === 'EAGAIN') {
        setTimeout(readMore, 1);
      } else if (error) {
        input.emit('error', error);
      } else if (size === 0) {
        input.emit('end');
      } else {
        input.emit('data', buffer.subarray(0, size));
        readMore();
      }
    });
  input.on('newListener', (event) => event === 'data' && readMore());
  return input as NodeJS.ReadableStream;
}
