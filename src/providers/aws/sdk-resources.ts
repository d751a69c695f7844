// boto3's resources put the noun in the object and the verb in the method: `Bucket("logs").objects.all().delete()`.
import { GAP } from '../../code/gaps.ts';
import type { SdkReading, SdkStep } from '../../code/types.ts';
import { textOf, toKebab } from '../sdk.ts';

/** Their interface is frozen, so these are all the verbs that change something. */
const changingMethod =
  /^(?:abort|accept|activate|add|assign|associate|attach|authorize|batch|cancel|change|complete|confirm|copy|create|deactivate|delete|deregister|detach|disable|disassociate|enable|import|initiate|modify|monitor|publish|purge|put|reboot|register|reject|release|remove|replace(?=-)|report|request|reset|restore|resync|revoke|send|set|start|stop|subscribe|terminate|unassign|unmonitor|update|upload)(?:-|$)(?!.*(?:time|date|id)$)/;
const readingMethod = /^(?:download|query$|scan$|get-(?!available)|batch-get|receive|password-data|console-output)/;
const handleMethod = /^(?:all|filter|limit|page-size|pages)$/;

type ResourceCall = { gives: SdkReading['gives']; action?: string; names?: string[] };

export function nameResourceCall(service: string, steps: readonly SdkStep[]): ResourceCall {
  const { name } = steps.at(-1)!;
  const method = toKebab(name);
  if (/^[A-Z]/.test(name) || handleMethod.test(method)) {
    const collection = handleMethod.test(method) && !steps.at(-2)?.given ? steps.at(-2)?.name : undefined;
    return {
      gives: 'client',
      action: collection && `${service === 'ec2' ? 'describe' : 'list'}-${toKebab(collection)}`,
    };
  }

  if (!name.includes(GAP) && !changingMethod.test(method) && !readingMethod.test(method)) {
    return { gives: 'data' };
  }

  const owners = steps.slice(0, -1).filter((step) => step.name !== '[]' && !handleMethod.test(toKebab(step.name)));
  const action = nameAction(method, nameNoun(service, owners), steps.at(-2)?.name === '[]');
  const names = owners.flatMap(({ name: kind, given }) => {
    const id = /^(?:Bucket|Table|Instance)$/.test(kind) ? textOf(given?.field('0', 'name', 'id')) : undefined;
    return id === undefined ? [] : `--${{ Bucket: 'bucket', Table: 'table-name' }[kind] ?? 'instance-ids'}=${id}`;
  });
  return {
    gives: /^(?:create|get-.*-by-name|receive|batch-writer|initiate|subscribe|put-object)/.test(method)
      ? 'client'
      : 'data',
    action,
    names,
  };
}

function nameNoun(service: string, owners: readonly SdkStep[]): string {
  const own = toKebab(owners.at(-1)?.name ?? '')
    .replace(/^(?:create|get)-|-by-name$|-summary$/g, '')
    .replace(/^object-versions$/, 'objects');
  // A bucket's or an object's setting is named after both.
  const isSetting = service === 's3' && /^(?:acl|cors|policy|lifecycle|versioning|tagging|website|logging)/.test(own);
  return isSetting ? `${/^object/i.test(owners.at(-2)?.name ?? '') ? 'object' : 'bucket'}-${own}` : own;
}

// `isOne` says that the method is called on one item of a collection.
function nameAction(method: string, noun: string, isOne: boolean): string {
  if (method === 'batch-writer') {
    return 'batch-write-item';
  }

  if (/-|^(?:query|scan|publish|copy)$/.test(method)) {
    return method;
  }

  const object = isOne ? noun.replace(/s$/, '') : noun;
  return `${method}-${noun.startsWith('instance') ? 'instances' : object}`;
}
