import type { Invocation, Word } from '../../shell/types.ts';
import type { Draft } from '../draft.ts';
import { type Arguments, knownStart, knownWord, sliceWord } from '../grammar/arguments.ts';
import { aliyun } from '../grammar/data.ts';
import { matchesAny } from '../grammar/match.ts';
import { findException } from './exceptions.ts';
import { raise } from './steering.ts';

const endpointFlags = new Set(['endpoint', 'sts-endpoint', 'proxy-host', 'proxy']);
const endpointVariable = /^(?:ALIBABA_?CLOUD|ALICLOUD|OSS)_(?:\w+_)?ENDPOINT$/;
const regionInHost = /(?:^|[.-])((?:cn|ap|us|eu|me|na|rus)-[a-z]+(?:-(?:finance|gov))?(?:-\d+)?)(?=[.-])/;
const unknownStretch = '\0';

/** Takes account of every host that the command chose for a signed request. */
export function applyEndpoints(draft: Draft, parsed: Arguments, { env }: Invocation): void {
  for (const { name, value } of parsed.flags) {
    if (value && endpointFlags.has(name)) {
      applyEndpoint(draft, value, name === 'endpoint');
    } else if (value && name === 'header' && /^host[=:]/i.test(knownStart(value))) {
      applyEndpoint(draft, sliceWord(value, 'host='.length), true);
    }
  }

  for (const [name, value] of env) {
    if (value && value.value !== '' && endpointVariable.test(name)) {
      applyEndpoint(draft, value, !name.includes('_STS_'));
    }
  }

  // The region is pasted into the default host name.
  if (draft.region && !draft.uncertain.region && /[/?#@\\]/.test(draft.region)) {
    applyEndpoint(draft, knownWord(`${draft.region}.aliyuncs.com`), false);
  }
}

function applyEndpoint(draft: Draft, word: Word, receivesCall: boolean): void {
  const address = (word.value ?? word.pieces?.join(unknownStretch) ?? unknownStretch).trim().toLowerCase();
  const host = address.replace(/^https?:\/\//, '').replace(/\.?(?::\d+)?(?:\/.*)?$/s, '');
  const isOwn = !/[^\w.\0-]/.test(host) && matchesAny(host, aliyun.hosts.own) && !matchesAny(host, aliyun.hosts.rented);
  if (isOwn) {
    return receivesCall ? applyOwnHost(draft, host) : undefined;
  }

  undocument(draft);
  if (host.endsWith(unknownStretch)) {
    draft.uncertain.service = true;
    raise(draft, 'unknown', 'It sends a signed request to a host that is not known until the command runs.');
  } else {
    draft.targets.push(word);
    raise(draft, 'secret', "It sends a signed request to a host outside Alibaba Cloud's API.");
  }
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
  if (!products.includes(typed)) {
    undocument(draft);
  }

  const actions = [draft.action, ...draft.aliases.map((alias) => alias.slice(alias.indexOf(' ') + 1))];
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

// Alibaba's service would judge the typed product and action, which no longer say where the call goes.
function undocument(draft: Draft): void {
  draft.api &&= { ...draft.api, documented: false };
}
