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
    ],
  },
});
