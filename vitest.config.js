import { defineConfig } from 'vitest/config';

// Each of these starts a real OpenClaw or another real program, which keeps two cores busy.
const slow = {
  globalSetup: 'test/gateway/helpers/setup.js',
  fileParallelism: false,
  maxConcurrency: 4,
  testTimeout: 240_000,
  hookTimeout: 400_000,
};
const onePass = 'test/gateway/main.test.js';
const real = ['test/gateway/*.test.js', 'test/**/*.real.test.js'];

// `npm test` is `unit` and `gateway`, which need only what npm gives. `npm run test:all` adds `real`.
export default defineConfig({
  test: {
    globalSetup: 'test/helpers/folder.js',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.js'],
          exclude: ['test/host', '**/node_modules', ...real],
          // Loading the source afresh for each file would take longer than the tests do.
          isolate: false,
          maxWorkers: '100%',
          testTimeout: 60_000,
        },
      },
      { test: { ...slow, name: 'gateway', include: [onePass], sequence: { groupOrder: 1 } } },
      {
        test: {
          ...slow,
          name: 'real',
          include: real,
          exclude: ['test/host', '**/node_modules', onePass],
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
