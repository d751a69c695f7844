import { defineConfig } from 'rolldown';

export default defineConfig({
  input: { index: 'src/index.ts' },
  platform: 'node',
  external: [/^[^./]/],
  output: { dir: 'dist', cleanDir: true, chunkFileNames: '[name]-[hash].js' },
});
