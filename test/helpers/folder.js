import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** A fresh folder with these files. */
export function createFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'cloud-hitl-')));
  writeFiles(folder, files);
  return folder;
}

/** Writes files by their path from the folder. Each can be run. A value that is neither text nor bytes is written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), isRaw ? content : JSON.stringify(content), { mode: 0o700 });
  }
}

/** Gives the whole run a temporary folder of its own, and removes it at the end. */
export function setup() {
  const folder = createFolder();
  // Some tests go on as another user.
  chmodSync(folder, 0o1777);
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
