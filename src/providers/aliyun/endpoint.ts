import type { Arguments } from '../../grammar/arguments.ts';
import { type Draft, raise } from '../../grammar/draft.ts';
import { checkEndpoint, hostOf } from '../../grammar/endpoint.ts';
import { findException } from '../../grammar/exceptions.ts';
import { lookUp } from '../../grammar/names.ts';
import { selectVariables } from '../../grammar/variables.ts';
import { knownStart, knownWord, sliceWord, unknownStretch } from '../../grammar/words.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { matchesAny } from '../../text/glob.ts';
import { aliyun } from './grammars.ts';

const endpointFlags = new Set(['endpoint', 'sts-endpoint', 'proxy-host', 'proxy']);
const endpointVariable = /^(?:ALIBABA_?CLOUD|ALICLOUD|OSS)_(?:\w+_)?ENDPOINT$/;
const endpointVariables = selectVariables((name) => endpointVariable.test(name));
const regionInHost = /(?:^|[.-])((?:cn|ap|us|eu|me|na|rus)-[a-z]+(?:-(?:finance|gov))?(?:-\d+)?)(?=[.-])/;
const maximumEndpoints = 8;

type Endpoint = { word: Word; receivesCall: boolean };

/** Takes account of every host that the command chose for a signed request. */
export function applyEndpoints(draft: Draft, parsed: Arguments, { env }: Invocation): void {
  const endpoints: Endpoint[] = [];
  for (const { name, value } of parsed.flags) {
    if (value && endpointFlags.has(name)) {
      endpoints.push({ word: value, receivesCall: name === 'endpoint' });
    } else if (value && name === 'header' && /^host[=:]/i.test(knownStart(value))) {
      endpoints.push({ word: sliceWord(value, 'host='.length), receivesCall: true });
    }
  }

  for (const { name, value } of endpointVariables(env, draft)) {
    if (value.value !== '') {
      endpoints.push({ word: value, receivesCall: !name.includes('_STS_') });
    }
  }

  // The region is pasted into the default host name.
  const { region } = draft.scope;
  if (region && /[/?#@\\]/.test(region)) {
    endpoints.push({ word: knownWord(`${region}.aliyuncs.com`), receivesCall: false });
  }

  if (endpoints.length > maximumEndpoints) {
    raise(draft, 'unknown', aliyun.because('many-hosts', { count: maximumEndpoints }));
    distrustProduct(draft);
  } else {
    endpoints.forEach((endpoint) => applyEndpoint(draft, endpoint));
  }
}

function applyEndpoint(draft: Draft, { word, receivesCall }: Endpoint): void {
  const host = hostOf(word);
  const { own } = aliyun.own.hosts;
  checkEndpoint(draft, word, { own, rented: isRented(host, draft) ? ['*'] : [] });
  if (receivesCall && matchesAny(host, own)) {
    applyOwnHost(draft, host);
  }
}

// An API's host is a product and perhaps a region. Any further name is a customer's, who may see what is sent there,
// and is usual only for a product whose own calls go to a bucket, a project or an account.
function isRented(host: string, { service, action }: Draft): boolean {
  const labels = host.split('.').slice(0, -2);
  const [first = '', second = '', ...more] = labels;
  const isApiHost = more.length === 0 && (second === '' || isPlace(second) || (isPlace(first) && second === 'log'));
  const product = service.toLowerCase().replace(/util$|-open$/, '');
  const isOwnResource =
    aliyun.own.hosts.perResource.includes(product) &&
    productsOf(labels.slice(-1)).includes(product) &&
    !action.includes('/proxy/');
  return !isApiHost && !isOwnResource;
}

function isPlace(label: string): boolean {
  return /^(?:vpc-proxy|\0|(?:cn|ap|us|eu|me|na|rus)-[a-z\d\0-]+)$/.test(label);
}

// The host, not the product word, decides which product and region get the call.
function applyOwnHost(draft: Draft, host: string): void {
  const region = regionInHost.exec(host)?.[1];
  if (region && region !== draft.scope.region) {
    draft.uncertain.region ||= draft.flags.some(([name, value]) => /^(?:biz-)?region/i.test(name) && value !== region);
    draft.scope.region = region;
  }

  const labels = host.split('.').slice(0, -2);
  const products = productsOf(labels);
  draft.uncertain.region ||= labels.some((label) => label.includes(unknownStretch));
  draft.uncertain.service ||= products.length === 0 && host.startsWith(unknownStretch);

  const typed = draft.service.toLowerCase();
  if (!products.includes(typed === 'ossutil' ? 'oss' : typed)) {
    distrustProduct(draft);
  }

  const actions = [...new Set([draft.action, ...draft.aliases.map((alias) => alias.slice(alias.indexOf(' ') + 1))])];
  for (const product of products.filter((name) => name !== typed)) {
    draft.aliases = [...draft.aliases, ...actions.map((action) => `${product} ${action}`)];
    const exception = findException(aliyun, product, draft.action);
    if (exception && exception.effect !== 'read') {
      raise(draft, exception.effect, exception.reason);
    }
  }
}

// Most hosts begin with the product (`ecs-vpc.cn-beijing`), and some end with it (`project.cn-beijing.log`).
function productsOf(labels: string[]): string[] {
  const names = [labels[0] ?? '', labels.at(-1) ?? '']
    .map(
      (label) =>
        label.replace(/(?:^|-)(?:(?:cn|ap|us|eu|me|na|rus)-.*|vpc|intl|share|internal|accelerate)$/, '') || label,
    )
    .filter((name) => /^[a-z][\w-]*$/.test(name) && !regionInHost.test(`${name}.`))
    .map((name) => lookUp(aliyun.own.hosts.products, name) ?? name);
  return [...new Set(names)];
}

// The typed product no longer says where the call goes, so neither a rule nor Alibaba's service may allow it by name.
function distrustProduct(draft: Draft): void {
  draft.uncertain.service ||= draft.effect !== 'read';
  draft.isRaised = true;
}
