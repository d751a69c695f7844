import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';

// All else is bundled, because finding and reading many small files would dominate a cold `check`.
const shared = {
  platform: 'node',
  // Its main file loads the others in a way that no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  external: ['@alicloud/pop-core', 'execa', 'json5', /^openclaw\//],
};

// Node reads ASCII without decoding it, and V8 keeps it in half the space.
const asciiOnly = {
  name: 'ascii-only',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) {
      chunk.code = chunk.code.replaceAll(
        /[^\n\t -~]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
    }
  },
};

export default defineConfig([
  {
    ...shared,
    input: { index: 'src/index.ts', plugin: 'src/hosts/openclaw/plugin.ts' },
    plugins: [license({ thirdParty: { output: 'dist/third-party-licenses.txt' } })],
    output: { dir: 'dist', cleanDir: true },
  },
  // CommonJS starts sooner than modules do. The command's first file loads the others, so it shares no chunk with them.
  ...[{ cli: 'src/cli/bin.ts' }, { main: 'src/cli/main.ts' }].map((input) => ({
    ...shared,
    input,
    plugins: [asciiOnly],
    output: {
      dir: 'dist',
      format: 'cjs',
      minify: true,
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: 'main-[name].cjs',
    },
  })),
]);
