import { exitWith, read, run } from './spawn.js';

/** Installs the Debian package of each program that is not on the PATH. Where it cannot, it fails and names them. */
export function installSystemPackages(packagesByProgram) {
  const missing = Object.keys(packagesByProgram).filter((program) => !read(['which', program]));
  if (missing.length === 0) {
    return;
  }

  if (process.getuid?.() !== 0 || !read(['which', 'apt-get'])) {
    exitWith(`Expected ${missing.join(', ')} on the PATH. Install them, and run this again.`);
  }

  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run(['apt-get', 'update', '-qq'], { env });
  run(
    [
      'apt-get',
      'install',
      '-y',
      '-qq',
      '--no-install-recommends',
      ...missing.map((program) => packagesByProgram[program]),
    ],
    { env },
  );
}
