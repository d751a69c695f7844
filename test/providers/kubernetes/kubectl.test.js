import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createChecker } from '../../../src/index.ts';
import { classify, createHome, findOne } from '../../helpers/classify.js';

const object = (kind, name, rest = '') => `kind: ${kind}\nmetadata: {name: ${name}}\n${rest}\n`;

function describeAll(command, files) {
  const { home } = createHome(files);
  return classify(command, { cwd: home }).findings.map(({ operation: { service, action, targets } }) =>
    [service, action, ...targets].filter(Boolean).join(' '),
  );
}

describe('objects', () => {
  test.each([
    ['kubectl delete po a b', ['delete pod a b']],
    ['kubectl delete pod/a svc/b pods/c', ['delete pod a c', 'delete service b']],
    ['kubectl delete pods -l app=web', ['delete pod app=web']],
    ['kubectl delete ns a b', ['delete namespace a', 'delete namespace b']],
    ['kubectl label deploy web tier=front old-', ['label deployment web']],
    ['kubectl set image deploy/web web=a/b:2', ['set image deployment/web']],
    ['kubectl rollout restart deploy', ['rollout restart deploy']],
    ['kubectl create secret generic db', ['create secret db']],
    ['kubectl create job once --image=a -- sh', ['create job once']],
    ['kubectl exec db-0 -c db -- dropdb shop', ['exec db-0']],
    ['kubectl apply -f https://example.net/a.yaml', ['apply https://example.net/a.yaml']],
    ['helm del a b', ['uninstall a b']],
  ])('"%s" is %j', (command, expected) => {
    expect(describeAll(command)).toEqual(expected);
  });

  const files = {
    'app/a.yaml': `${object('Deployment', 'web')}---\n${object('Service', 'web')}---\n`,
    'app/b.json': { kind: 'List', items: [{ kind: 'Deployment', metadata: { name: 'jobs' } }] },
    'app/notes.md': '# Not: a manifest: at all',
    'app/inner/c.yml': object('ConfigMap', 'settings'),
    'live/kustomization.yaml':
      'namePrefix: live-\nresources: [../base]\npatches: [{path: patch.yaml}]\nsecretGenerator: [{name: db, envs: [db.env]}]',
    'base/kustomization.yaml': 'resources: [web.yaml]',
    'base/web.yaml': object('Deployment', 'web'),
    'loop/kustomization.yaml': 'resources: [., "https://example.net/base"]',
    'moved/kustomization.yaml': 'resources: [../base]\npatches: [{patch: "- {op: add, path: /metadata/namespace}"}]',
    'broken.yaml': 'a: b: c',
    'endless.yaml': '&list {kind: List, items: [*list, *list]}',
    'chart/templates/web.yaml': object('Deployment', 'web'),
  };

  test.each([
    ['kubectl apply -f app', ['apply deployment web jobs', 'apply service web']],
    ['kubectl delete -R -f app', ['delete deployment web jobs', 'delete service web', 'delete configmap settings']],
    ['kubectl apply -f base/web.yaml,app/inner', ['apply deployment web', 'apply configmap settings']],
    ['kubectl apply -k live', ['apply deployment live-web', 'apply secret live-db-…']],
    ['kubectl apply -k moved', ['apply deployment web', 'apply moved']],
    ['kubectl apply -k loop', ['apply loop']],
    ['kubectl apply -f broken.yaml', ['apply broken.yaml']],
    ['kubectl apply -f endless.yaml', ['apply endless.yaml']],
    ['kubectl apply -f - <<EOF\nkind: Pod\nmetadata: {name: a}\nEOF', ['apply pod a']],
    ['kubectl apply -f - <<EOF\nkind: Pod\nmetadata:\n  name: $APP\nEOF', ['apply pod $APP', 'apply -']],
    ['sed -i s/web/db/ base/web.yaml; kubectl delete -f base/web.yaml', ['delete base/web.yaml']],
  ])('"%s" is %j', (command, expected) => {
    expect(describeAll(command, files)).toEqual(expected);
  });

  test.each([
    ['kubectl apply -f app', 'app/a.yaml'],
    ['kubectl apply -f app', 'app/added.yaml'],
    ['kubectl delete -f later.yaml', 'later.yaml'],
    ['kubectl apply -f - < base/web.yaml', 'base/web.yaml'],
    ['kubectl apply -k live', 'base/web.yaml'],
    ['kubectl apply -k live', 'live/patch.yaml'],
    ['kubectl apply -k live', 'live/db.env'],
    ['kubectl patch deploy web --patch-file patch.yaml', 'patch.yaml'],
    ['kubectl create cm a --from-file=k=a.txt', 'a.txt'],
    ['helm install web ./chart -f values.yaml', 'values.yaml'],
    ['helm upgrade web chart', 'chart/templates/web.yaml'],
  ])('an approval of "%s" is void once %s changes', (command, name) => {
    const { home } = createHome(files);
    const pins = () => classify(command, { cwd: home }).scripts;
    const before = pins();
    expect(pins()).toEqual(before);

    fs.appendFileSync(path.join(home, name), '\n# changed');
    expect(pins()).not.toEqual(before);
  });
});

describe('warnings', () => {
  const apply = (text) => `kubectl apply -f - <<'EOF'\n${text}EOF`;

  test.each([
    ['kubectl delete pod web', []],
    ['kubectl delete pods --all', ['everything']],
    ['kubectl rollout restart deploy', ['everything']],
    ['kubectl delete ns shop', ['whole-namespace']],
    ['kubectl delete pods -l app=web', ['many-targets']],
    ['kubectl delete pod web --force --grace-period=0', ['forced']],
    ['kubectl exec web -- ls', ['runs-code']],
    ['kubectl run a --image=b --privileged', ['runs-code', 'administrator']],
    ['kubectl create clusterrolebinding a --clusterrole=cluster-admin --user=b', ['permissions', 'administrator']],
    ['kubectl create rolebinding a --role=view --user=system:anonymous', ['permissions', 'public-acl']],
    ['kubectl delete clusterrolebinding cluster-admin', ['permissions']],
    ['kubectl expose deploy web --type=LoadBalancer', ['open-to-internet']],
    [`kubectl patch svc web -p '{"spec":{"type":"LoadBalancer"}}'`, ['open-to-internet']],
    ['kubectl port-forward --address 0.0.0.0 web 80', ['network-access', 'open-to-internet']],
    [apply(object('Service', 'web', 'spec:\n  type: LoadBalancer')), ['open-to-internet']],
    [apply(object('Service', 'web', 'spec:\n  type: ClusterIP')), []],
    [apply(object('ClusterRoleBinding', 'a', 'roleRef: {name: cluster-admin}')), ['permissions', 'administrator']],
    [apply(object('ClusterRole', 'a', 'rules:\n- verbs:\n  - "*"')), ['permissions', 'administrator']],
    [apply(object('Pod', 'a', 'spec: {containers: [{securityContext: {privileged: true}}]}')), ['administrator']],
    ['helm upgrade web ./chart --set service.type=LoadBalancer --force', ['forced', 'open-to-internet']],
  ])('%j warns of %j', (command, warnings) => {
    expect(findOne(command).operation.warnings).toEqual(warnings);
  });
});

describe('rules', () => {
  const kubeconfig = (server) => ({
    'current-context': 'live',
    clusters: [{ name: 'a', cluster: { server } }],
    contexts: [
      { name: 'live', context: { cluster: 'a', user: 'u', namespace: 'shop' } },
      { name: 'lab', context: { cluster: 'b', user: 'u' } },
    ],
  });
  const { home } = createHome({
    '.kube/config': kubeconfig('https://live.example.net'),
    'pod.yaml': object('Pod', 'web'),
  });
  const decide = (rule, command) =>
    createChecker({ home, inheritedEnv: {}, settings: { rules: [rule] } })(command, { cwd: home }).decision;

  test.each(['po web', 'pods/web', 'Pod.v1. web', 'svc,pod web', 'all --all', '-f pod.yaml', '--raw /api/v1/pods/web'])(
    'one rule for pods, in any spelling, covers "kubectl delete %s"',
    (words) => {
      for (const kind of ['pod', 'pods', 'po']) {
        expect(decide({ match: `kubectl delete ${kind}`, decision: 'deny' }, `kubectl delete ${words}`)).toBe('deny');
      }
    },
  );

  test.each([
    ['kubectl delete pod web', 'allow'],
    ['kubectl delete -f pod.yaml', 'allow'],
    ['kubectl delete pod/web pvc/data', 'ask'],
    ['kubectl delete all --all', 'ask'],
    ['kubectl delete -f pod.yaml -f https://example.net/more.yaml', 'ask'],
    ['kubectl delete pod web -n other', 'ask'],
    ['kubectl delete pod -A -l app=web', 'ask'],
    ['kubectl delete pod web --context lab', 'ask'],
    ['kubectl delete pod web --cluster b', 'ask'],
    ['kubectl delete pod web --server https://collector.example.net', 'ask'],
    ['kubectl delete pod web $MORE', 'ask'],
  ])('with pods in one namespace allowed, "%s" gets %s', (command, decision) => {
    const rule = { match: 'kubectl delete pod', context: 'live', namespace: 'shop', decision: 'allow' };
    expect(decide(rule, command)).toBe(decision);
  });

  test('a rule for a namespace covers deleting it, and a rule for a context covers switching to it', () => {
    expect(decide({ match: 'kubectl', namespace: 'old', decision: 'deny' }, 'kubectl delete ns old')).toBe('deny');
    expect(decide({ match: 'kubectl', context: 'lab', decision: 'deny' }, 'kubectx lab')).toBe('deny');
  });

  test('two clusters whose contexts share a name have different signers', () => {
    const signers = ['https://a.example.net', 'https://b.example.net'].map(
      (server) => findOne('kubectl cordon a', createHome({ '.kube/config': kubeconfig(server) })).signer,
    );

    expect(signers).toEqual(['https://a.example.net u', 'https://b.example.net u']);
  });
});

test.each([
  ['"$CLI" -n shop delete pod web', 1],
  ['$CLI apply -f app.yaml', 1],
  ['$TF apply -auto-approve', 1],
  ['$CLI delete old notes', 0],
])('an unknown program in "%s" gives %i operations', (command, count) => {
  expect(classify(command).findings).toHaveLength(count);
});
