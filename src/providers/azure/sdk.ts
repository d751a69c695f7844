import type { Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import { lookUp } from '../../grammar/names.ts';
import { callsOf, CLIENT, findMaker, readOther, readVerb, toFlag, toKebab } from '../sdk.ts';

export const azureSdk: Sdk = {
  program: 'az',
  modules: /\bazure\.(?:mgmt|storage|keyvault)\.\w+|@azure\/(?:arm|storage|keyvault)-[\w-]+/,
  hosts:
    /^management\.(?:azure\.com|chinacloudapi\.cn|usgovcloudapi\.net)|^[^/]*\.(?:vault\.azure\.net|core\.windows\.net)/,
  read,
};

const cliVerbs = { get: 'show', list: 'list', power: 'stop' };

/** The CLI's groups, where they are not the service and the collection. */
const cliGroups: Record<string, string> = {
  'virtual-machines': 'vm',
  'virtual-machine-scale-sets': 'vmss',
  'resource-groups': 'group',
  resources: 'resource',
  disks: 'disk',
  snapshots: 'snapshot',
  'managed-clusters': 'aks',
  'storage-accounts': 'storage account',
  'web-apps': 'webapp',
  vaults: 'keyvault',
  'virtual-networks': 'network vnet',
  'network-security-groups': 'network nsg',
  'role-assignments': 'role assignment',
};

function read(steps: readonly SdkStep[]): SdkReading {
  const { name, given } = steps.at(-1)!;
  const maker = findMaker(steps)!;
  const [kind, service] =
    steps[0]!.name === 'azure' ? [steps[1]!.name, steps[2]!.name] : steps[0]!.name.slice('@azure/'.length).split('-');
  const isClient = steps.slice(0, steps.indexOf(maker) + 1).some((step) => step.name.endsWith('Client'));
  const found = isClient && maker !== steps.at(-1) ? readVerb(name, cliVerbs) : undefined;
  if (!found) {
    return isClient ? CLIENT : readOther(name);
  }

  const collection = toKebab(steps.at(-2)!.name);
  const isManaged = kind === 'mgmt' || kind === 'arm';
  const group = isManaged
    ? (lookUp(cliGroups, collection) ?? `${service} ${collection}`)
    : `${kind} ${found.noun.startsWith('container') ? 'container' : service!.replace(/s$/, '')}`;
  // Listing keys or credentials is a command group of its own.
  const secret =
    found.isRead && isManaged
      ? /keys|credential|secret|connection-string|sas|publishing/.exec(found.noun)?.[0]
      : undefined;
  const verb = found.noun.startsWith('properties-of') ? 'list' : found.verb;
  const scope = isManaged
    ? [
        ...toFlag('resource-group', given!.field('resourcegroupname', '0')),
        ...toFlag('subscription', maker.given!.field('subscriptionid', '1')),
      ]
    : [];
  const library = steps[0]!.name === 'azure' ? `azure.${kind}` : steps[0]!.name;
  return {
    gives: name.endsWith('ontainer') ? 'client' : 'data',
    calls: [callsOf(library, 'az')(group.split(' '), secret ? ['keys', 'list'] : verb, scope)],
  };
}
