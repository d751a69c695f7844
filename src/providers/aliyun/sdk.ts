import { GAP, isKnown } from '../../code/gaps.ts';
import type { CliCall, Given, Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import { lookUp } from '../../grammar/names.ts';
import {
  calling,
  callsOf,
  CLIENT,
  DATA,
  findMaker,
  REQUEST,
  spellFields,
  textOf,
  textsOf,
  toFlag,
  toText,
  wordsOf,
} from '../sdk.ts';
import { aliyun } from './grammars.ts';
import { readStorage } from './sdk-storage.ts';

export const aliyunSdk: Sdk = {
  program: 'aliyun',
  modules: /\b(?:alibabacloud_\w+|aliyunsdk\w+|oss2|aliyun\.log|tablestore|fc2|ali-oss)\b|@alicloud\/[\w-]+/,
  // Model Studio's hosts only run models.
  hosts: /^(?![^/]*(?:dashscope|\.maas\.|mirrors\.))[^/]*\.aliyuncs\.com(?:[:/]|$)/,
  read,
};

type Call = (product: string, action: string[], fields: Given | undefined) => CliCall;
type Route = { actions: Given; methods: Given; paths: Given };

/** Libraries whose names do not say their product. */
const products: Record<string, string> = { aliyun: 'sls', tablestore: 'ots', fc2: 'fc' };
const helperLibrary = /^(?:credentials|tea|util|endpoint|gateway|darabonba|openapi-util)/;
const genericMethod = /^(?:call(?:sse)?api|do(?:rpc|roa)?request(?:withform)?|execute)$/;
const envelopeField =
  /^(?:Action(?:Name)?|Domain|Endpoint|Version|Method|Product|Protocol(?:Type)?|AcceptFormat|UriPattern)$/;
const localMethod =
  /^(?:close|get(?:endpoint|useragent|accesskey\w*|securitytoken|regionid)|set(?:useragent|regionid|\w*timeout|verify|source|maxretrynum|autoretry)|addendpoint|appenduseragent)$/;

function read(steps: readonly SdkStep[]): SdkReading {
  const library = steps[0]!.name.replace(/\/(?:dist|lib).*/, '');
  if (/^(?:oss2|ali-oss|alibabacloud_oss_v2)$/.test(library)) {
    return readStorage(steps);
  }

  const { name, given } = steps.at(-1)!;
  const maker = findMaker(steps)!;
  const product =
    lookUp(products, library) ??
    library.replace(/^(?:alibabacloud_|aliyunsdk|@alicloud\/)|[-_]?\d{8}$/g, '').replaceAll('_', '-');
  const isHelper = helperLibrary.test(product.replace('tea-openapi', ''));
  const isClient = ({ name: own }: SdkStep) => own.endsWith('Client') || own === steps[0]!.name;
  if (maker === steps.at(-1) && (isClient(maker) || /^[A-Z]/.test(name))) {
    return isClient(maker) && !isHelper ? CLIENT : REQUEST;
  }

  const method = wordsOf(name)
    .join('')
    .replace(/(?:withoptions|withsse|advance)?(?:async)?$/, '');
  const hasClient = steps.slice(0, -1).some((step) => (step.given ? isClient(step) : step.name.endsWith('Client')));
  if (!hasClient || isHelper || localMethod.test(method)) {
    // Some helpers only tidy the parameters of a request.
    return /^(?:to_?map|validate)$/i.test(name) ? REQUEST : DATA;
  }

  const client = maker.given!;
  const request = given!.field('0', 'request', 'acsrequest', 'params');
  const call: Call = (own, action, fields) => {
    const region = toFlag('region', findRegion(fields, client, library));
    return callsOf(library, 'aliyun', true)(own, action, spellFields(fields, spell), region);
  };

  if (library === '@alicloud/pop-core') {
    return calling(...readPopCore(name, given!, findProduct(client.find('endpoint')), call));
  }

  if (library === 'aliyunsdkcore') {
    const makers = request.makers.length > 0 && isKnown(name) ? request.makers : [[]];
    return calling(...makers.flatMap((made) => readOlder(made, call)));
  }

  if (genericMethod.test(method)) {
    const host = /openapi/.test(product) ? findProduct(client.find('endpoint')) : product;
    // These take the action and the path as arguments, and the others in an object.
    const isSpelledOut = method.startsWith('dor') && method !== 'dorequest';
    const described = isSpelledOut ? given! : request;
    const actions = isSpelledOut ? given!.field('0', 'action') : request.field('action');
    const route = { actions, methods: described.field('method'), paths: described.field('pathname') };
    return calling(...readRoute(host, route, given!.field('1', 'request').field('query'), call));
  }

  const isPlainValue = request.texts.length > 0 && request.makers[0]?.length === 0 && request.entries().length === 0;
  return calling(call(product, [nameAction(name, request)], isPlainValue ? undefined : request));
}

/** `request` takes an action, or a method and a path. The other methods are named after HTTP's and take a path. */
function readPopCore(method: string, given: Given, product: string, call: Call): CliCall[] {
  const paths = given.field(method === 'request' ? '1' : '0');
  const names = method === 'request' ? textsOf(given.field('0')) : [method.toUpperCase()];
  return names.flatMap((name) =>
    /^[A-Z]{3,7}$/.test(name)
      ? textsOf(paths).map((path) => call(product, [name, path], undefined))
      : readNamed(product, [name], given.field('1'), call),
  );
}

/** `aliyunsdkcore` sends request objects, which name the action by their class or by a field. */
function readOlder(made: readonly SdkStep[], call: Call): CliCall[] {
  const { name = '', given } = findMaker(made) ?? {};
  if (!given) {
    return [call(GAP, [GAP], undefined)];
  }

  const isGeneric = /^(?:Common|Rpc|Roa|Acs)Request$/.test(name);
  const renamed = given.field('actionname', 'action');
  if (!isGeneric) {
    const product = made[0]!.name.replace('aliyunsdk', '').replaceAll('_', '-');
    return [name.replace(/Request$/, ''), ...renamed.texts].map((action) => call(product, [action], given));
  }

  const isCommon = name === 'CommonRequest';
  const stated = textOf(given.field('product', ...(isCommon ? [] : ['0'])));
  const product =
    stated && isKnown(stated) ? stated.toLowerCase() : findProduct(given.field('domain', 'endpoint', '0'));
  const actions = given.field('action', 'actionname', '2');
  return readRoute(product, { actions, methods: given.field('method'), paths: given.field('uripattern') }, given, call);
}

/** The service goes by the path where there is one, whatever name the script gives to the call. */
function readRoute(product: string, { actions, methods, paths }: Route, fields: Given, call: Call): CliCall[] {
  const isRouted = paths.texts.some((path) => path !== '/');
  const routed = (isRouted ? textsOf(methods) : []).filter(
    (method) => actions.texts.length === 0 || !/^(?:GET|POST|HEAD)$/i.test(method),
  );
  return [
    ...routed.flatMap((method) => paths.texts.map((path) => call(product, [method.toUpperCase(), path], undefined))),
    ...(routed.length > 0 && actions.texts.length === 0 ? [] : readNamed(product, textsOf(actions), fields, call)),
  ];
}

// A parameter named `Action` replaces the action. A plain read is one whatever its product.
function readNamed(product: string, actions: string[], fields: Given, call: Call): CliCall[] {
  const replaced = fields.entries().find(([name]) => name === 'Action')?.[1].texts ?? [];
  return [...new Set([...actions, ...replaced])].map((action) =>
    call(product === GAP && /^(?:Describe|List|Query|Get)[A-Z]/.test(action) ? 'openapi' : product, [action], fields),
  );
}

function findProduct(endpoint: Given): string {
  const names = new Set(
    endpoint.texts.map((text) => /^(?:https?:\/\/)?([a-z][a-z\d-]*)\./.exec(text)?.[1]).filter(Boolean),
  );
  const [name = GAP] = names.size === 1 ? names : [];
  return lookUp(aliyun.own.hosts.products, name) ?? name;
}

function findRegion(fields: Given | undefined, client: Given, library: string): Given | undefined {
  if (fields?.field('regionid').texts.length) {
    return undefined;
  }

  return library === 'aliyunsdkcore' ? client.field('regionid', '2') : client.find('regionid');
}

// `describe_dbinstances` has lost capitals that its request's class still has.
function nameAction(method: string, request: Given): string {
  const words = wordsOf(method.replace(/(?:_?with_?(?:options|sse)|_?advance)?(?:_?async)?$/i, ''));
  const stated = request.makers.map((made) => findMaker(made)?.name.replace(/(?:Advance|Shrink)?Request$/, ''));
  const name = words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join('');
  const isLogRead = /^(?:PullLogs?|Execute(?:Logstore|Project)Sql)$/.test(name);
  return stated.find((each) => each?.toLowerCase() === name.toLowerCase()) ?? (isLogRead ? 'GetLogs' : name);
}

function spell(name: string, value: Given): string[] {
  const flag = name.replaceAll(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return envelopeField.test(flag) ? [] : [`--${flag}=${toText(value)}`];
}
