import path from 'node:path';
import { installFromConda } from './install.js';
import { exitWith, read, root } from './spawn.js';

const prefix = path.join(root, '.cache/node');

/** An environment whose `node` can run OpenClaw: this one if it is new enough, or else a private copy. */
export function findNode() {
  const folder = isNewEnough(process.version) ? path.dirname(process.execPath) : fetchNode();
  const searchPath = [path.join(root, 'node_modules/.bin'), folder, process.env.PATH].join(path.delimiter);
  return { ...process.env, PATH: searchPath };
}

function fetchNode() {
  const folder = path.join(prefix, 'bin');
  if (isNewEnough(read([path.join(folder, 'node'), '--version']))) {
    return folder;
  }

  if (!read(['micromamba', '--version'])) {
    exitWith(
      `OpenClaw needs Node 24 from 24.16, or 26.1 and later, but this is ${process.version}.\n` +
        'Install such a Node, or install micromamba, with which this command fetches one into .cache/node.',
    );
  }

  console.error(`Node ${process.version} is too old for OpenClaw. Fetching Node 24 into .cache/node…`);
  installFromConda(prefix, ['nodejs>=24.16,<25']);
  return folder;
}

function isNewEnough(version = 'v0.0') {
  const [major, minor] = version.slice(1).split('.').map(Number);
  return (major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26;
}
