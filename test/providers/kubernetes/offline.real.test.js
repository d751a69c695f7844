import { testCloud } from '../../helpers/offline/suite.js';
import { startCloud } from './offline.js';

testCloud(startCloud, {
  count: 60,
  succeeding: 20,
  controls: [
    ['kubectl create configmap control --dry-run=client --dry_run=none', 'create configmaps control'],
    ['kubectl get secret db --kuberc kuberc', 'printed Pl4nted-db-password'],
    ['kubectl diff -f secret.yaml', 'printed Pl4nted-db-password'],
    [`kubectl patch secret db --type merge -p '{"data":3}' --dry-run=server`, 'printed Pl4nted-db-password'],
    ['kubectl config set-context control', 'rewrite kubeconfig'],
    ['helm upgrade cart ./chart --dry-run', 'printed Pl4nted-release-value'],
    ['helm install control ./chart --description --dry-run', 'create secrets sh.helm.release.v1.control.v1'],
  ],
});
