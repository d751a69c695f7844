import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';

// What `check` needs is bundled, because finding and reading many small files is most of a cold start.
const bundled = ['lru-cache', 'shell-quote', 'unbash', 'valibot'];

const shared = {
  platform: 'node',
  external: (id) => /^[\w@]/.test(id) && !/^(?:src\/|[a-z]:\\)/i.test(id) && !bundled.includes(id.split('/')[0]),
  transform: { target: 'node20' },
};

export default defineConfig({
  ...shared,
  input: { index: 'src/index.ts', cli: 'src/cli/main.ts' },
  plugins: [license({ thirdParty: { output: 'dist/third-party-licenses.txt' } })],
  output: { dir: 'dist', cleanDir: true, chunkFileNames: '[name]-[hash].js' },
});
