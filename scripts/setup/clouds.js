// Installs the real cloud CLIs, and the servers that they are tested against: node scripts/setup/clouds.js
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './spawn.js';
import { installSystemPackages } from './system.js';

// aws and moto need different versions of botocore.
const environments = {
  aws: ['awscli=2.36'],
  moto: ['moto=5.1', 'flask', 'flask-cors'],
  k8s: ['kubernetes-client=1.34', 'kubernetes-server=1.34', 'etcd', 'kubernetes-helm=4', 'opentofu=1.11'],
};

for (const [name, packages] of Object.entries(environments)) {
  const prefix = path.join(root, '.cache/tools', name);
  const stamp = path.join(prefix, '.installed');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== packages.join(' ')) {
    console.error(`Installing ${packages.join(', ')} into .cache/tools/${name}…`);
    const verb = existsSync(path.join(prefix, 'conda-meta')) ? 'install' : 'create';
    const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    run(['micromamba', verb, ...options, ...packages]);
    writeFileSync(stamp, packages.join(' '));
  }
}

// It brings up loopback in the tests' network namespace.
installSystemPackages({ ip: 'iproute2' });
