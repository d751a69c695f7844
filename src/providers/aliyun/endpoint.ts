import type { Invocation, Word } from '../../shell/types.ts';
import type { Draft } from '../../grammar/draft.ts';
import { type Arguments, knownStart, knownWord, sliceWord } from '../../grammar/arguments.ts';
import { aliyun } from '../../grammar/data.ts';
import { matchesAny } from '../../grammar/match.ts';
import { findException } from './exceptions.ts';
import { raise } from './raise.ts';
import { selectVariables } from './variables.ts';

const endpointFlags = new Set(['endpoint', 'sts-endpoint', 'proxy-host', 'proxy']);
const endpointVariable = /^(?:ALIBABA_?CLOUD|ALICLOUD|OSS)_(?:\w+_)?ENDPOINT$/;
const endpointVariables = selectVariables((name) => endpointVariable.test(name));
const regionInHost = /(?:^|[.-])((?:cn|ap|us|eu|me|na|rus)-[a-z]+(?:-(?:finance|gov))?(?:-\d+)?)(?=[.-])/;
const maximumEndpoints = 8;
const unknownStretch = '\0';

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
  if (draft.region && !/[$`]/.test(draft.region) && /[/?#@\\]/.test(draft.region)) {
    endpoints.push({ word: knownWord(`${draft.region}.aliyuncs.com`), receivesCall: false });
  }

  if (endpoints.length > maximumEndpoints) {
    raise(draft, 'unknown', `It names more than ${maximumEndpoints} hosts.`);
    distrustProduct(draft);
  } else {
    endpoints.forEach((endpoint) => applyEndpoint(draft, endpoint));
  }
}

function applyEndpoint(draft: Draft, { word, receivesCall }: Endpoint): void {
  const address = (word.value ?? word.pieces?.join(unknownStretch) ?? unknownStretch).trim().toLowerCase();
  const host = address.replace(/^https?:\/\//, '').replace(/\.?(?::\d+)?(?:\/.*)?$/s, '');
  const isOwn = !/[^\w.\0-]/.test(host) && matchesAny(host, aliyun.hosts.own) && !matchesAny(host, aliyun.hosts.rented);
  if (isOwn) {
    return receivesCall ? applyOwnHost(draft, host) : undefined;
  }

  if (host.endsWith(unknownStretch)) {
    raise(draft, 'unknown', 'It sends a signed request to a host that is not known until the command runs.');
  } else {
    draft.targets.push(word);
    raise(draft, 'secret', "It sends a signed request to a host outside Alibaba Cloud's API.");
  }

  distrustProduct(draft);
}

// The host, not the product word, decides which product and region get the call.
function applyOwnHost(draft: Draft, host: string): void {
  const region = regionInHost.exec(host)?.[1];
  if (region && region !== draft.region) {
    draft.uncertain.region ||= draft.flags.some(([name, value]) => /^(?:biz-)?region/i.test(name) && value !== region);
    draft.region = region;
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
    const exception = findException(product, draft.action);
    if (exception && exception.effect !== 'read') {
      raise(draft, exception.effect, exception.reason);
    }
  }
}

// Most hosts begin with the product (`ecs-vpc.cn-beijing`), and some end with it (`project.cn-beijing.log`).
function productsOf(labels: string[]): string[] {
  const names = [labels[0] ?? '', labels.at(-1) ?? '']
    .map((label) => label.replace(/(?:^|-)(?:(?:cn|ap|us|eu|me|na|rus)-.*|vpc|intl|share|internal)$/, '') || label)
    .filter((name) => /^[a-z][\w-]*$/.test(name) && !regionInHost.test(`${name}.`))
    .map((name) => (Object.hasOwn(aliyun.hosts.products, name) ? aliyun.hosts.products[name]! : name));
  return [...new Set(names)];
}

// The typed product no longer says where the call goes, so neither a rule nor Alibaba's service may allow it by name.
function distrustProduct(draft: Draft): void {
  draft.uncertain.service ||= draft.effect !== 'read';
  draft.api &&= { ...draft.api, documented: false };
}
