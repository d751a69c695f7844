import { GAP, isKnown } from '../../code/gaps.ts';
import type { Given, Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import { lookUp } from '../../grammar/names.ts';
import { calling, callsOf, CLIENT, DATA, findMaker, REQUEST, textOf, toFlag, toKebab } from '../sdk.ts';

export const kubernetesSdk: Sdk = {
  program: 'kubectl',
  modules:
    /^kubernetes(?:_asyncio)?$|\bkubernetes(?:_asyncio)?\.(?:client|config|dynamic|utils|stream|watch)\b|\bkubernetes(?<=import [\w, ]{0,80}kubernetes)(?:_asyncio)?\b|@kubernetes\/client-node/,
  read,
};

const cliVerbs: Record<string, string> = { read: 'get', list: 'get', watch: 'get', get: 'get', server: 'apply' };
const streams = { log: 'logs', portforward: 'port-forward', attach: 'attach' };
const settingMethod = /^(?:load-(?!all-yaml|yaml).*|set-current-context|set-default)$/;
const localMethod =
  /^(?:close|stream|stop|sanitize-for-serialization|deserialize|set-default-.*|get-(?:current|contexts|default|cluster|user).*|to-.*|list-kube-config-contexts)$/;

function read(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const { name, given } = steps.at(-1)!;
  const method = toKebab(name).replace(/-with-http-info$/, '');
  const maker = findMaker(steps)!;
  if (settingMethod.test(method)) {
    return { gives: 'setting' };
  }

  if (isClient(name) || (name === 'get' && steps.at(-2)?.name === 'resources')) {
    return CLIENT;
  }

  const isHelper = method.startsWith('create-from-');
  if (!isHelper && (localMethod.test(method) || !steps.slice(0, -1).some((step) => isClient(step.name)))) {
    return maker === steps.at(-1) && /^V\d/.test(name) ? REQUEST : DATA;
  }

  const settings = [...earlier.flat(), ...steps.slice(0, -1)].filter((step) => step.given);
  const contexts = new Set(
    settings.flatMap((step) => step.given!.field(step.name === 'setCurrentContext' ? '0' : 'context').texts),
  );
  // A file, a token or the pod's own account may stand for any cluster.
  const hasOwnKeys = settings.some(
    (step) =>
      /incluster|^loadFrom(?!Default)|^set_default|_from_dict/.test(step.name) ||
      step.given!.field('configfile', 'configuration').texts.length > 0 ||
      (/^load_|^ApiClient$/.test(step.name) && step.given!.field('0').texts.length > 0),
  );
  const context = contexts.size === 0 ? [] : [`--context=${contexts.size === 1 ? [...contexts][0] : GAP}`];
  const call = callsOf(steps[0]!.name, 'kubectl', hasOwnKeys);
  if (isHelper || !isKnown(method) || /^(?:call-api|request)$/.test(method)) {
    return calling(
      isHelper ? call('create', `--filename=${textOf(given!.field('1', 'yamlfile')) ?? GAP}`, context) : call(GAP),
    );
  }

  const [words, target] = translate(method, given!, steps.at(-2)!.given);
  return calling({ ...call(words, target, context), isUnknown: false });
}

function translate(method: string, given: Given, owner: Given | undefined): [string[], string[]] {
  const [, first = '', collection, namespaced, rest = ''] =
    /^([a-z]+)(?:-(?:get|post)(?=-namespaced|-node))?(-collection)?(-namespaced|-cluster(?=-custom))?-?(.*)$/.exec(
      method,
    ) ?? [];
  const [, noun = '', part] =
    /^(.*?)(?:-(log|exec|attach|portforward|proxy.*|scale|status|eviction|token))?(?:-for-all-namespaces)?$/.exec(
      rest,
    )!;
  // The newer JavaScript client takes one object, and the others take the name and the namespace in that order.
  const takesObject = given
    .field('0')
    .entries()
    .some(([key]) => key.length > 1);
  const field = (name: string, position: number) =>
    takesObject ? given.field('0').field(name) : given.field(name, String(position));
  const isCustom = noun === 'custom-object';
  const isNamed = !collection && !/^(?:list|create|watch)$/.test(first);
  const stated = noun === '' ? (owner?.field('kind') ?? given.find('kind')) : undefined;
  const kind = isCustom ? field('plural', namespaced === '-namespaced' ? 3 : 2) : stated;
  const resource = kind ? (textOf(kind)?.toLowerCase() ?? GAP) : noun.replaceAll('-', '');
  const name = isNamed ? [textOf(field('name', isCustom ? 4 : 0))?.replace(/^-/, GAP) ?? GAP] : [];
  const everywhere = method.endsWith('all-namespaces') ? ['--all-namespaces'] : [];
  const namespace =
    namespaced === '-namespaced' ? toFlag('namespace', field('namespace', isCustom ? 2 : Number(isNamed))) : everywhere;
  if (part === 'log' || first === 'connect') {
    return [[lookUp(streams, part ?? '') ?? 'exec'], [...name, ...namespace]];
  }

  const verb =
    part === 'eviction'
      ? 'delete'
      : part === 'scale' && first !== 'read'
        ? 'scale'
        : (lookUp(cliVerbs, first) ?? first);
  // Unlike the CLI, a client gets whole objects. A custom resource is no secret, whatever its name.
  const extra = verb === 'get' ? ['--output=json'] : collection ? ['--all'] : [];
  return [
    [verb, part === 'token' ? 'token' : isCustom && !isKnown(resource) ? 'customresource' : resource],
    [...name, ...namespace, ...extra],
  ];
}

function isClient(own: string) {
  return /(?:Api|Client|^KubeConfig|^Exec|^Cp|^Attach|^PortForward)$|^new_client|^makeApiClient$/.test(own);
}
