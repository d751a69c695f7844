import { mkdir, rename } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';

export const projectRoot = path.resolve(import.meta.dirname, '../../..');

/** A folder with OpenClaw in its `node_modules`. Set `CLOUD_HITL_TEST_HOST` to try another version. */
const hostFolder = process.env.CLOUD_HITL_TEST_HOST ?? path.join(projectRoot, 'test/host');

export const hostBin = path.join(hostFolder, 'node_modules/.bin');

export const tarball = path.join(projectRoot, '.cache/plugin.tgz');

export const importFromHost = (name) =>
  import(pathToFileURL(createRequire(path.join(hostFolder, 'package.json')).resolve(name)).href);

/** Builds and packs the plugin as a release would. */
export async function pack() {
  const folder = path.dirname(tarball);
  await mkdir(folder, { recursive: true });
  const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: projectRoot });
  await rename(path.join(folder, stdout.split('\n').at(-1)), tarball);
}
