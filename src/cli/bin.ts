#!/usr/bin/env node
// Compiling is most of a cold `check` or `hook`, so this file only turns on Node's compile cache and then loads the rest.
if (process.argv[2] === 'check' || process.argv[2] === 'hook') {
  process.getBuiltinModule('node:module').enableCompileCache?.();
}

void import('./main.ts');
