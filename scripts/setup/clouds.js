// Installs the real cloud CLIs, and the servers that they are tested against: node scripts/setup/clouds.js
import { installTools } from './install.js';
import { installSystemPackages } from './system.js';

// aws and moto need different versions of botocore.
installTools('aws', ['awscli=2.36']);
installTools('moto', ['moto=5.1', 'flask', 'flask-cors']);
installTools('k8s', ['kubernetes-client=1.34', 'kubernetes-server=1.34', 'etcd', 'kubernetes-helm=4', 'opentofu=1.11']);

// It brings up loopback in the tests' network namespace.
installSystemPackages({ ip: 'iproute2' });
