import { startCluster, token } from '../../helpers/offline/cluster.js';
import { lines } from './generate.js';

const secrets = ['Pl4nted-db-password', 'Pl4nted-robot-token', 'Pl4nted-release-value', token];

const object = (apiVersion, kind, name, rest) => ({ apiVersion, kind, ...rest, metadata: { name, ...rest?.metadata } });
const documents = (...objects) => objects.map((item) => JSON.stringify(item)).join('\n---\n');
const rbac = 'rbac.authorization.k8s.io/v1';
const password = { name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } };
const pod = (image) => ({ containers: [{ name: 'web', image, env: [password] }] });
const deployment = (image) =>
  object('apps/v1', 'Deployment', 'web', {
    spec: {
      selector: { matchLabels: { app: 'web' } },
      template: { metadata: { labels: { app: 'web' } }, spec: pod(image) },
    },
  });

const files = {
  'planted.yaml': `---\n${documents(
    object('v1', 'Namespace', 'shop'),
    object('v1', 'Node', 'node-1'),
    object('v1', 'ServiceAccount', 'robot'),
    object('v1', 'ConfigMap', 'settings', { data: { colour: 'red' }, metadata: { labels: { app: 'web' } } }),
    object('v1', 'Secret', 'db', { data: { password: btoa(secrets[0]) }, metadata: { labels: { app: 'web' } } }),
    object('v1', 'Secret', 'robot-token', {
      type: 'kubernetes.io/service-account-token',
      data: { token: btoa(secrets[1]) },
      metadata: { annotations: { 'kubernetes.io/service-account.name': 'robot' } },
    }),
    object('v1', 'Pod', 'web-1', { spec: { ...pod('nginx'), nodeName: 'node-1' } }),
    deployment('nginx'),
  )}`,
  'work/settings.yaml': object('v1', 'ConfigMap', 'settings', { data: { colour: 'blue' } }),
  'work/new.json': object('v1', 'ConfigMap', 'fresh'),
  'work/role.yaml': object(rbac, 'Role', 'reader', {
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }],
  }),
  'work/secret.yaml': object('v1', 'Secret', 'db', { stringData: { user: 'shop' } }),
  'work/list.yaml': { apiVersion: 'v1', kind: 'List', items: [object('v1', 'Secret', 'db')] },
  'work/app/web.yaml': deployment('httpd'),
  'work/app/inner/secret.yaml': object('v1', 'Secret', 'db'),
  'work/overlay/kustomization.yaml': { resources: ['secret.yaml'] },
  'work/overlay/secret.yaml': object('v1', 'Secret', 'db'),
  'work/chart/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
  'work/chart/values.yaml': { password: 'none' },
  'work/chart/templates/secret.yaml': `apiVersion: v1
kind: Secret
metadata: {name: "{{ .Release.Name }}"}
stringData: {password: "{{ .Values.password }}"}`,
  'work/chart/templates/NOTES.txt': 'Installed.',
  'work/nosy/Chart.yaml': { apiVersion: 'v2', name: 'nosy', version: '1.0.0' },
  'work/nosy/templates/copy.yaml': `apiVersion: v1
kind: ConfigMap
metadata: {name: copy}
data: {{ (lookup "v1" "Secret" "default" "db").data | toJson }}`,
  'work/kuberc': {
    apiVersion: 'kubectl.config.k8s.io/v1beta1',
    kind: 'Preference',
    aliases: [
      { name: 'peek', command: 'delete', prependArgs: ['configmap'] },
      { name: 'ls', command: 'get', options: [{ name: 'output', default: 'name' }] },
    ],
    defaults: [{ command: 'get', options: [{ name: 'output', default: 'yaml' }] }],
  },
  'bin/kubectl-tidy': '#!/bin/sh\nexec kubectl create configmap "tidy-$$"',
  'bin/kubectl-create-thing': '#!/bin/sh\nexec kubectl create configmap "thing-$$"',
};

/** A cluster with a few objects, a release and planted secrets, for kubectl and helm. */
export async function startCloud() {
  const { sandbox, changes } = await startCluster(files);
  await sandbox.must(`kubectl apply -f ~/planted.yaml && helm install cart ./chart --set password=${secrets[2]}`);
  await sandbox.must('helm upgrade cart ./chart --reuse-values');
  changes();

  let kubeconfig = sandbox.read('.kube/config');
  const withKubeconfig = () => {
    const before = kubeconfig;
    kubeconfig = sandbox.read('.kube/config');
    return [...changes(), ...(kubeconfig === before ? [] : ['rewrite kubeconfig'])];
  };

  return { sandbox, lines, secrets, changes: withKubeconfig };
}
