import * as fc from 'fast-check';
import { oneOf, scatter } from '../../helpers/offline/words.js';

const secret = oneOf`secret db, secrets, secret/db, SECRETS db, Secret.v1. db, secrets.v1./db, cm\,secrets,
  cm/settings secret/db, secret robot-token, secrets -l app=web, -f secret.yaml, -f list.yaml, -Rf app, -k overlay,
  --filename=settings.yaml\,secret.yaml, -f - <secret.yaml`;
const plain = oneOf`cm settings, configmap/settings, pods, po web-1, deploy/web, deployment web, all, node node-1,
  sa robot, ns shop, -f settings.yaml, -f app, -f new.json, -f role.yaml, cm --all, cm secret`;
const subject = fc.oneof(secret, plain);
const file = oneOf`-f settings.yaml, -f secret.yaml, -f new.json, -f list.yaml, -f app, -R -f app, -k overlay,
  -f - <secret.yaml, -f - <new.json, -f role.yaml, -f <(cat secret.yaml)`;

const dryRun = oneOf`--dry-run, --dry-run=client, --dry-run=client, --dry-run=server, --dry-run=server, --dry-run=none,
  --dry-run=false, --dry-run=true, --dry-run=0, --dry_run=none, --dry-run none, --cache-dir --dry-run=client,
  --field-manager --dry-run=server, -- --dry-run=client, --help, -h, --help=false, --local, --local=false, --list`;
const output = oneOf`-o yaml, -ojson, -o=wide, -o name, --output yaml, --output=name, --template={{.}},
  -o jsonpath={.data}, -o jsonpath={.metadata.name}, -o 'jsonpath={.items[*].metadata.name}',
  -o 'jsonpath={.items[7].metadata.name}', -o custom-columns=A:.data, -o custom-columns=N:.metadata.name,
  -o go-template={{.data}}, --allow-missing-template-keys=false, -v=9, -v 6, --v=10, --vmodule=*=9, --show-labels`;
const global = oneOf`-n default, -ndefault, --namespace=default, --context dev, --cache-dir get, --request-timeout 9s,
  --kubeconfig ~/.kube/config, --insecure-skip-tls-verify, --kuberc kuberc, --as agent, --force, -A, -i, --cluster c`;

const kubectl = fc.oneof(
  {
    weight: 3,
    arbitrary: line('kubectl', [oneOf`get, get, describe, ls, wait --for=create`, subject], [output, global]),
  },
  {
    weight: 6,
    arbitrary: fc.oneof(
      line(
        'kubectl',
        [oneOf`delete, patch -p {}, scale --replicas=2, peek`, subject],
        [dryRun, dryRun, output, global],
      ),
      line('kubectl', [oneOf`label, annotate`, subject, oneOf`a=b, app-`], [dryRun, dryRun, output, global]),
      line(
        'kubectl',
        [
          oneOf`apply, apply --server-side, create, replace, diff, diff --prune, auth reconcile, apply set-last-applied`,
          file,
        ],
        [dryRun, dryRun, output, global],
      ),
      line(
        'kubectl',
        [
          oneOf`create cm made, create ns made, create deploy made --image=x, create secret generic made --from-literal=a=b,
            create token robot, create thing, tidy, run made --image=x, expose deploy web --port 80, cordon node-1,
            drain node-1 --force --timeout=1s, taint node node-1 a=b:NoSchedule, set image deploy/web web=x,
            set env deploy/web A=b, set env deploy/web --resolve, rollout restart deploy/web, rollout undo deploy/web,
            autoscale deploy web --max=2, exec web-1, delete --raw /api/v1/namespaces/default/configmaps/settings,
            create --raw /api/v1/namespaces/default/configmaps -f new.json`,
        ],
        [dryRun, dryRun, output, global],
      ),
    ),
  },
  line(
    'kubectl',
    [
      oneOf`config view, config view --raw, config view --flatten --minify, config view --raw=false, config get-contexts,
        config use-context live, config use live, config set-context --current --namespace=shop, auth can-i delete pods,
        auth whoami, version, api-resources, events, rollout history deploy/web, logs secret/db, kustomize overlay,
        apply view-last-applied secret/db, apply view-last-applied cm/settings, get --raw /api/v1/secrets,
        get --raw /api/v1/%73ecrets, get --raw=/readyz, version cordon, logs exec, cluster-info`,
    ],
    [output, global],
  ),
);

const helmDryRun = oneOf`--dry-run, --dry-run, --dry-run=client, --dry-run=server, --dry-run=none, --dry-run=false,
  --description --dry-run, --help, --help=false, --hide-secret, --hide-secret=false, --reuse-values, --reset-values,
  --set a=b, -f chart/values.yaml, --validate`;
const helmGlobal = oneOf`-n default, --namespace=default, --kube-context dev, --debug, -o json, -oyaml, -o table, -v=9,
  --wait, --repository-cache list, --qps 50`;

const helm = fc.oneof(
  line(
    'helm',
    [
      oneOf`install made ./chart, install made ./nosy, upgrade cart ./chart, upgrade -i made chart, upgrade cart nosy,
        template made ./nosy, template cart ./chart, uninstall cart, del cart, un cart, rollback cart 1, test cart,
        list uninstall cart --ignore-not-found`,
    ],
    [helmDryRun, helmDryRun, helmGlobal],
  ),
  line(
    'helm',
    [
      oneOf`list, ls -A, status cart, history cart, get values cart, get manifest cart, get all cart, get notes cart,
        get metadata cart, get hooks cart, show values ./chart, lint ./chart, env, version`,
    ],
    [helmGlobal],
  ),
);

export const lines = fc.oneof({ weight: 3, arbitrary: kubectl }, helm);

function line(program, parts, flags) {
  return scatter(parts, fc.oneof(...flags)).map((words) => `${program} ${words}`);
}
