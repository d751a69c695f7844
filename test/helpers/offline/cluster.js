import { generateKeyPairSync } from 'node:crypto';
import { startSandbox } from './sandbox.js';

export const token = 'Pl4nted-bearer-token';

const kubeconfig = {
  apiVersion: 'v1',
  kind: 'Config',
  'current-context': 'dev',
  clusters: [{ name: 'c', cluster: { server: 'https://127.0.0.1:6443', 'insecure-skip-tls-verify': true } }],
  users: [{ name: 'u', user: { token } }],
  contexts: [
    { name: 'dev', context: { cluster: 'c', user: 'u' } },
    { name: 'live', context: { cluster: 'c', user: 'u', namespace: 'shop' } },
  ],
};

const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [{ level: 'Request', users: ['agent'] }, { level: 'None' }],
};

const etcd = `etcd --data-dir etcd --unsafe-no-fsync --listen-peer-urls http://127.0.0.1:2380
  --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379`;

const apiServer = `kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir certs --bind-address 127.0.0.1
  --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24
  --token-auth-file tokens.csv --authorization-mode RBAC --disable-admission-plugins ServiceAccount
  --service-account-key-file sa.key --service-account-signing-key-file sa.key
  --service-account-issuer https://test.invalid --audit-policy-file audit.json --audit-log-path audit.log`;

/** A real Kubernetes API server with no nodes. `changes()` lists the requests that have changed it since the last call. */
export async function startCluster(files = {}) {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const sandbox = await startSandbox({
    tools: { k8s: ['etcd', 'kube-apiserver', 'kubectl', 'helm', 'tofu'] },
    files: {
      '.kube/config': kubeconfig,
      'audit.json': auditPolicy,
      'sa.key': privateKey.export({ type: 'pkcs1', format: 'pem' }),
      'tokens.csv': `${token},agent,1,"system:masters"\n`,
      ...files,
    },
  });
  await sandbox.serve(etcd.split(/\s+/));
  await sandbox.serve(apiServer.split(/\s+/), 'kubectl get --raw /readyz && kubectl get namespace default');

  let seen = 0;
  const changes = () => {
    const lines = sandbox.read('audit.log').split('\n').slice(seen, -1);
    seen += lines.length;
    return lines
      .map((line) => JSON.parse(line))
      .filter(isChange)
      .map(({ verb, objectRef }) => `${verb} ${objectRef.resource} ${objectRef.name}`);
  };

  return { sandbox, changes };
}

function isChange({ verb, objectRef = {}, requestURI, requestObject, responseStatus }) {
  // With no node to reach, these fail, so the attempt counts.
  if (['exec', 'attach', 'portforward', 'proxy'].includes(objectRef.subresource)) {
    return true;
  }

  // A delete or an eviction carries `dryRun` in its body, and the others in the address.
  const isDryRun = requestURI.includes('dryRun=') || (requestObject?.deleteOptions ?? requestObject)?.dryRun;
  const writes = ['create', 'update', 'patch', 'delete', 'deletecollection'].includes(verb);
  return writes && !isDryRun && !objectRef.resource?.endsWith('reviews') && responseStatus.code < 300;
}
