import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';

// All else is bundled, because finding and reading many small files would dominate a cold `check`.
const shared = {
  platform: 'node',
  // Its main file loads the others in a way that no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  external: ['@alicloud/pop-core', 'execa', 'json5', /^openclaw\//],
};

export default defineConfig([
  {
    ...shared,
    input: { index: 'src/index.ts', plugin: 'src/hosts/openclaw/plugin.ts' },
    plugins: [license({ thirdParty: { output: 'dist/third-party-licenses.txt' } })],
    output: { dir: 'dist', cleanDir: true },
  },
  {
    ...shared,
    // CommonJS starts sooner than modules do.
    input: { cli: 'src/cli/bin.ts' },
    output: {
      dir: 'dist',
      format: 'cjs',
      minify: true,
      charset: 'ascii',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
    },
  },
]);
