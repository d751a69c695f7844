import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.js'],
          exclude: ['test/host', 'test/gateway'],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'gateway',
          include: ['test/gateway/*.test.js'],
          globalSetup: 'test/gateway/helpers/setup.js',
          // Each file starts a real OpenClaw, which keeps two cores busy.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          maxConcurrency: 4,
          testTimeout: 240_000,
          hookTimeout: 400_000,
        },
      },
    ],
  },
});
