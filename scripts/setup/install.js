import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './spawn.js';

export const toolsFolder = path.join(root, '.cache/tools');

/** Calls `install`, unless the stamp file says that this version is there already. */
export function installOnce(stamp, version, install) {
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== version) {
    install();
    writeFileSync(stamp, version);
  }
}

/** Puts packages in a folder of `.cache/tools`, by default from conda-forge. */
export function installTools(name, packages, install = installFromConda) {
  const prefix = path.join(toolsFolder, name);
  installOnce(path.join(prefix, '.installed'), packages.join(' '), () => {
    console.error(`Installing ${packages.join(', ')} into .cache/tools/${name}…`);
    install(prefix, packages);
  });
}

export function installFromConda(prefix, packages) {
  const verb = existsSync(path.join(prefix, 'conda-meta')) ? 'install' : 'create';
  const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  run(['micromamba', verb, ...options, ...packages]);
}
