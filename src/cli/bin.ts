#!/usr/bin/env node
// Compiling is most of a cold `check`. So this file only turns on Node's compile cache, where there is one, and then
// loads `main.ts` as one CommonJS bundle, which starts sooner than modules do. An `import` here would cost time too.
const nodeModule = process.getBuiltinModule('node:module');

if (process.argv[2] === 'check') {
  nodeModule.enableCompileCache?.();
}

nodeModule.createRequire(import.meta.url)('./main.cjs');
