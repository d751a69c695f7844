import { GAP, isKnown } from '../../code/gaps.ts';
import type { Given, Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import { calling, callsOf, CLIENT, DATA, findMaker, REQUEST, textOf, toFlag, toKebab } from '../sdk.ts';

export const kubernetesSdk: Sdk = {
  program: 'kubectl',
  modules:
    /^kubernetes(?:_asyncio)?$|\bkubernetes(?:_asyncio)?\.(?:client|config|dynamic|utils|stream|watch)\b|\bkubernetes(?<=import [\w, ]{0,80}kubernetes)(?:_asyncio)?\b|@kubernetes\/client-node/,
  read,
};

const VERBS: Record<string, string> = { read: 'get', list: 'get', watch: 'get', get: 'get', server: 'apply' };
const SETTINGS = /^(?:load-(?!all-yaml|yaml).*|set-current-context|set-default)$/;
const LOCAL =
  /^(?:close|stream|stop|sanitize-for-serialization|deserialize|set-default-.*|get-(?:current|contexts|default|cluster|user).*|to-.*|list-kube-config-contexts)$/;

function read(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const { name, given } = steps.at(-1)!;
  const method = toKebab(name).replace(/-with-http-info$/, '');
  const maker = findMaker(steps)!;
  if (SETTINGS.test(method)) {
    return { gives: 'setting' };
  }
  if (isClient(name) || (name === 'get' && steps.at(-2)?.name === 'resources')) {
    return CLIENT;
  }
  const isHelper = method.startsWith('create-from-');
  if (!isHelper && (LOCAL.test(method) || !steps.slice(0, -1).some((step) => isClient(step.name)))) {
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
  const field = (name: string, position: number) =>
    given
      .field('0')
      .entries()
      .some(([key]) => key.length > 1)
      ? given.field('0').field(name)
      : given.field(name, String(position));
  const isCustom = noun === 'custom-object';
  const isNamed = !collection && !/^(?:list|create|watch)$/.test(first);
  const kind = isCustom
    ? field('plural', namespaced === '-namespaced' ? 3 : 2)
    : noun === ''
      ? (owner?.field('kind') ?? given.find('kind'))
      : undefined;
  const resource = kind ? (textOf(kind)?.toLowerCase() ?? GAP) : noun.replaceAll('-', '');
  const name = isNamed ? [textOf(field('name', isCustom ? 4 : 0))?.replace(/^-/, GAP) ?? GAP] : [];
  const namespace =
    namespaced === '-namespaced'
      ? toFlag('namespace', field('namespace', isCustom ? 2 : Number(isNamed)))
      : method.endsWith('all-namespaces')
        ? ['--all-namespaces']
        : [];
  if (part === 'log' || first === 'connect') {
    return [
      [part === 'log' ? 'logs' : part === 'portforward' ? 'port-forward' : part === 'attach' ? part : 'exec'],
      [...name, ...namespace],
    ];
  }
  const verb =
    part === 'eviction' ? 'delete' : part === 'scale' && first !== 'read' ? 'scale' : (VERBS[first] ?? first);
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
