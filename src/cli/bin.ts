#!/usr/bin/env node
// Compiling is most of a cold `check`. So this file only turns on a compile cache, and then loads `main.ts` as one
// CommonJS bundle, which starts sooner than modules do.
import { runFromCache } from './code-cache.ts';

const nodeModule = process.getBuiltinModule('node:module');
const load = nodeModule.createRequire(import.meta.url);

if (process.argv[2] !== 'check') {
  load('./main.cjs');
} else if (typeof nodeModule.enableCompileCache === 'function') {
  nodeModule.enableCompileCache();
  load('./main.cjs');
} else {
  runFromCache(import.meta.dirname, 'main.cjs', load);
}
