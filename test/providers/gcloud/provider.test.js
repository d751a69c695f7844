import { expect, test } from 'vitest';
import { classify, createHome } from '../../helpers/classify.js';
import { decide, showOperation } from '../../helpers/clouds.js';

test.each([
  ['gcloud compute instances delete web db --zone us-east1-b --keep-disks boot', ['web', 'db']],
  ['gcloud sql export csv db gs://data/a.csv', ['db', 'gs://data/a.csv']],
  ['gcloud sql users delete bob --instance db', ['bob', 'db']],
  ['gcloud config set project shop-live', ['project', 'shop-live']],
  ['gsutil -m rm -a gs://data/a.txt', ['gs://data/a.txt']],
  ['bq rm -f -t shop:sales.orders', ['shop:sales.orders']],
])('"%s" acts on %j', (command, targets) => {
  expect(showOperation(command).targets).toEqual(targets);
});

test.each([
  ['gcloud projects delete shop', ['everything']],
  ['gcloud storage rm -r gs://data', ['recursive']],
  [
    'gcloud projects add-iam-policy-binding shop --member user:a@example.com --role roles/owner',
    ['administrator', 'permissions'],
  ],
  ['gcloud compute firewall-rules create ssh --source-ranges 0.0.0.0/0', ['open-to-internet', 'network-access']],
  ['gcloud run deploy web --allow-unauthenticated', ['open-to-internet']],
  ['gcloud container clusters resize live --num-nodes 30', ['bulk-purchase']],
  ['gcloud compute instances stop web', []],
  ['gsutil iam ch allUsers:objectViewer gs://data', ['public-acl', 'permissions']],
  ['gsutil rsync -rd site gs://web', ['recursive']],
  ['bq rm -r -f sales', ['recursive', 'forced']],
])('"%s" warns of %j', (command, warnings) => {
  expect(showOperation(command).warnings).toEqual(warnings);
});

test.each([
  ['gcloud compute ssh web --command "sudo reboot"', ['command: sudo reboot']],
  ['gcloud compute ssh web -- sudo reboot', ['command: sudo reboot']],
  ['bq query "DELETE FROM sales.orders WHERE true"', ['sql: DELETE FROM sales.orders WHERE true']],
])('"%s" shows the code that will run', (command, details) => {
  expect(showOperation(command)).toMatchObject({ warnings: ['runs-code'], details });
});

test('one rule covers a command in every release track, and a spelling of gsutil every other', () => {
  const rules = [{ match: ['gcloud compute instances delete', 'gsutil rm'], decision: 'deny' }];

  expect(decide('gcloud alpha compute instances delete web', rules)).toBe('deny');
  expect(decide('gsutil del gs://data/a.txt', rules)).toBe('deny');
  expect(decide('gcloud compute disks delete web', rules)).toBe('ask');
});

test('the stored project does not hold after a switch in the same command', () => {
  const home = createHome({ '.config/gcloud/configurations/config_default': '[core]\nproject = lab\n' });
  const projectOf = (command) => classify(command, home).findings.at(-1).operation.project;

  expect(projectOf('bq rm sales.orders')).toBe('lab');
  expect(projectOf('gcloud config set project live && bq rm sales.orders')).toBeNull();
});
