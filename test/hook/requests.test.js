import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { RequestFiles } from '../../src/hook/requests.ts';
import { createFolder } from '../helpers/folder.js';

test('of threads that race for the same requests, exactly one gets each', async () => {
  const home = createFolder();
  const files = new RequestFiles(home);
  const requests = Array.from({ length: 60 }, (_, index) =>
    files.add({ id: `${index}`, key: `k${index}` }, 'approved', 1),
  );
  const source = `
    const { workerData: { url, home, requests, ready }, parentPort } = require('node:worker_threads');
    import(url).then(({ RequestFiles }) => {
      const won = requests.filter((request, index) => {
        Atomics.add(ready, index, 1) === 2 ? Atomics.notify(ready, index) : [1, 2].forEach((count) => Atomics.wait(ready, index, count));
        return new RequestFiles(home).remove(request);
      });
      parentPort.postMessage(won.map(({ id }) => id));
    });`;
  const url = new URL('../../src/hook/requests.ts', import.meta.url).href;
  const workerData = { url, home, requests, ready: new Int32Array(new SharedArrayBuffer(240)) };
  const won = await Promise.all([1, 2, 3].map(() => once(new Worker(source, { eval: true, workerData }), 'message')));
  expect(won.flat(2).toSorted()).toEqual(requests.map(({ id }) => id).toSorted());
});
