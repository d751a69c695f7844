#!/usr/bin/env node
import { homedir } from 'node:os';
import path from 'node:path';
import { cacheDirectory } from '../settings/paths.ts';
import { runBundle } from './loader.ts';

// V8's last tier takes a sixth of the time of some thousand lines and does not earn it back, so it waits for a longer
// batch. An older Node has no middle tier to stay in.
const isTuned = process.argv.includes('--jsonl') && Number.parseInt(process.versions.node, 10) >= 24;
if (isTuned) {
  process.getBuiltinModule('node:v8').setFlagsFromString('--invocation-count-for-turbofan=100000');
}

// V8 refuses code that was compiled under other flags.
const cacheFolder = path.join(cacheDirectory(homedir()), isTuned ? 'batch' : '');
runBundle(path.join(import.meta.dirname, 'main.cjs'), cacheFolder);
