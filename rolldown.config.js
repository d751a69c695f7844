import { readFileSync } from 'node:fs';
import path from 'node:path';
import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';

// All else is bundled, because finding and reading many small files would dominate a cold `check`.
const shared = {
  platform: 'node',
  // Its main file loads the others in a way that no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  external: ['@alicloud/pop-core', 'execa', /^openclaw\//],
};

// CommonJS starts sooner than modules do.
const command = { dir: 'dist', format: 'cjs', minify: true, dynamicImportInCjs: false, entryFileNames: '[name].cjs' };

// Each 100 KB in the command's main file costs every hook over a millisecond, and few calls need these parts. Each gets a
// file of its own, which `src/cli/loader.ts` loads when one of its functions is first called.
const parts = {
  code: /^src\/code\/(?!gaps|reach)|^src\/shell\/languages\/source\//,
  make: /^src\/shell\/languages\/make\//,
  tasks: /^src\/shell\/languages\/tasks\/(?!files|recipes|tables)/,
  redact: /^src\/redact\/|^grammars\/secrets/,
  tools: /^src\/classify\/tools\/(?!mcporter)/,
  formats: /^src\/text\/formats|node_modules\/(?:js-yaml|json5|smol-toml)\//,
  prompt: /^src\/prompt\//,
  check: /^src\/cli\/check\//,
  settings: /^src\/settings\/(?:issues|rule-faults)/,
  ...Object.fromEntries(
    ['aliyun', 'aws', 'azure', 'gcloud', 'kubernetes', 'terraform'].map((cloud) => [
      cloud,
      new RegExp(`^src/providers/${cloud}/(?!stored-secrets|config-file)`),
    ]),
  ),
};

// What a hook imports to record a call would otherwise be eight files, since other subcommands share pieces of it.
const recording =
  /src\/(?:audit\/(?!verify|export|history|filters|time|describe)|hook\/(?!install)|(?:approval|gate|model|prompt)\/)/;

export default defineConfig([
  {
    ...shared,
    input: { index: 'src/index.ts', plugin: 'src/hosts/openclaw/plugin.ts' },
    plugins: [license({ thirdParty: { output: 'dist/third-party-licenses.txt' } })],
    output: { dir: 'dist', cleanDir: true },
  },
  // The command's first file loads the others, so it shares no chunk with them.
  { ...shared, input: { cli: 'src/cli/bin.ts' }, output: command },
  {
    ...shared,
    input: { main: 'src/cli/main.ts' },
    preserveEntrySignatures: 'allow-extension',
    plugins: [lazyGrammars(), partsExportFunctions(), asciiOnly()],
    output: {
      ...command,
      chunkFileNames: 'main-[name].cjs',
      // Wrapped here, so that the loader need not copy the text.
      postBanner: '(function (exports, require, module, __filename, __dirname) {',
      postFooter: '})',
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [
          { debugName: 'parts', tags: ['$initial'], name: chooseFile },
          { name: 'record', test: recording },
        ],
      },
    },
  },
]);

function chooseFile(id, bundle) {
  return findPart(id) && !mustStay(id, bundle) ? `part-${findPart(id)}` : 'main';
}

function findPart(id) {
  const file = path.relative(import.meta.dirname, id).replaceAll(path.sep, '/');
  return Object.keys(parts).find((name) => parts[name].test(file));
}

// Only a call can wait. So a module stays in the main file if anything outside its part needs a constant or class from
// it, or if it registers reasons, which a record or a note may name by code.
function mustStay(id, bundle, seen = new Set()) {
  const source = readFileSync(id, 'utf8');
  const values = Array.from(source.matchAll(/^export (?:const|let|class) (\w+)/gm), ([, name]) => name);
  const importsValue = (importer) =>
    id.endsWith('.json') ||
    values.some((name) => new RegExp(`^import (?!type )[^;]*\\b${name}\\b`, 'm').test(readFileSync(importer, 'utf8')));
  seen.add(id);
  return (
    /\bdefine(?:Reasons|Grammar)\(/.test(source) ||
    bundle
      .getModuleInfo(id)
      .importers.filter((importer) => !seen.has(importer) && importsValue(importer))
      .some((importer) => findPart(importer) !== findPart(id) || mustStay(importer, bundle, seen))
  );
}

// The loader would hand out a function in place of any other value.
function partsExportFunctions() {
  return {
    name: 'parts-export-functions',
    renderChunk(code, { name, exports }) {
      const exported = Array.from(
        code.matchAll(/^Object\.defineProperty\(exports,[^]*?return ([\w$]+);/gm),
        ([, each]) => each,
      );
      const isFunction = (each) => code.includes(`function ${each}(`) || code.includes(`function* ${each}(`);
      if (name.startsWith('part-') && exported.filter(isFunction).length !== exports.length) {
        this.error(`Expected ${name} to export only functions, got ${exported.filter((each) => !isFunction(each))}.`);
      }
    },
  };
}

// V8 leaves a function's body alone until it is called, so a command pays only for the tables that it uses.
function lazyGrammars() {
  return {
    name: 'lazy-grammars',
    load(id) {
      const data = /grammars.[\w-]+\.json$/.test(id) && JSON.parse(readFileSync(id, 'utf8'));
      return data && !Array.isArray(data)
        ? { code: `const made = {}; export default { ${Object.entries(data).map(toProperty)} };`, moduleType: 'js' }
        : null;
    },
  };
}

function toProperty([key, value]) {
  const [name, json] = [JSON.stringify(key), JSON.stringify(value)];
  return json.length > 400 ? `get ${name}() { return (made[${name}] ??= ${json}); }` : `${name}: ${json}`;
}

// Node reads ASCII without decoding it, and V8 keeps it in half the space.
function asciiOnly() {
  return {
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
}
