import { expect, test } from 'vitest';
import { findOne } from '../../helpers/classify.js';
import { decide, showOperation } from '../../helpers/clouds.js';

test.each([
  ['az group delete -n Web -y', ['Web']],
  ['az vm delete -n a --resource-g web', ['a', 'web']],
  ['az vm delete --ids /a /b', ['/a', '/b']],
  ['az account set -s live', ['live']],
])('"%s" acts on %j', (command, targets) => {
  expect(showOperation(command).targets).toEqual(targets);
});

test.each([
  ['az group delete -n web', ['everything']],
  ['az role assignment create --assignee a --role Owner', ['administrator', 'permissions']],
  ['az network nsg rule create -n ssh --source-address-prefixes "*"', ['open-to-internet', 'network-access']],
  ['az storage container create -n c --public-access blob', ['public-acl']],
  ['az aks scale -n live --node-count 30', ['bulk-purchase']],
  ['az vm stop -g web -n a', []],
])('"%s" warns of %j', (command, warnings) => {
  expect(showOperation(command).warnings).toEqual(warnings);
});

test('the code that will run is shown', () => {
  expect(showOperation('az vm run-command invoke -n a --scripts "sudo reboot"')).toMatchObject({
    warnings: ['runs-code'],
    details: ['scripts: sudo reboot'],
  });
});

test('a raw request is named by its method and path', () => {
  const { operation } = findOne('az rest -m delete -u "https://management.azure.com/subscriptions/1/x?api-version=1"');

  expect(operation).toMatchObject({ service: 'rest', action: 'DELETE /subscriptions/1/x', subscription: '1' });
});

test.each(['Shop Live', '1111'])('a rule for the subscription "%s" holds however the call names it', (subscription) => {
  const subscriptions = [
    { id: '1111', name: 'Shop Live', isDefault: true },
    { id: '2222', name: 'Lab' },
  ];
  const decideFor = (flags) =>
    decide(`az group delete -n web ${flags}`, [{ match: 'az *', subscription, decision: 'deny' }], {
      '.azure/azureProfile.json': { subscriptions },
    });

  expect(['', '--subscription 1111', '--subscription "shop live"'].map(decideFor)).toEqual(['deny', 'deny', 'deny']);
  expect(decideFor('--subscription Lab')).toBe('ask');
});
