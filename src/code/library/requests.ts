import { GAP } from '../gaps.ts';
import { record } from '../run/deeds.ts';
import { getNamed } from '../run/members.ts';
import { isPython } from '../run/state.ts';
import type { Given } from '../types.ts';
import { argument } from '../values/arguments.ts';
import { concatenate, textsOf } from '../values/convert.ts';
import type { Atom, CallArguments, Outside, Value } from '../values/types.ts';
import { gather, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { viewArguments } from './given.ts';
import { handOverCallbacks } from './hand-over.ts';

const CLIENT =
  /^(?:requests|httpx|aiohttp|urllib3|axios|got|ky|undici|superagent|urllib\.request|https?|http\.client|node-fetch|fetch)(?=$|[.(])/;
const METHOD = /^(?:get|head|options|post|put|patch|delete)$/;

/** Notes an HTTP request, if that is what the call makes. */
export function sendRequest(given: CallArguments, outside: Outside): Value | undefined {
  const { path, name } = outside;
  const isSent =
    METHOD.test(name) ||
    /^(?:request|Request|stream|urlopen|urlretrieve|open|fetch|node-fetch|axios|got|ky)$/.test(name);
  if (!isSent || !CLIENT.test(path)) {
    return undefined;
  }
  const isMethodFirst = isPython() && /^(?:request|stream|Request)$/.test(name) && !path.startsWith('urllib.');
  const all = viewArguments(given);
  const target = argument(given, isMethodFirst ? 1 : 0, 'url');
  const urls = gather(present(target), readUrl);
  const stated = isMethodFirst ? textsOf(argument(given, 0, 'method')) : listMethods(name, all);
  const hasBody = isPython() && present(argument(given, name === 'urlretrieve' ? -1 : 1, 'data')).length > 0;
  const body = all
    .find('action')
    .texts.map((action) => `Action=${action}`)
    .join('&');
  for (const url of withBase(textsOf(urls), outside)) {
    for (const method of stated.length > 0 ? stated : [hasBody ? 'POST' : 'GET']) {
      record({ kind: 'request', method: method.toUpperCase(), url, body });
    }
  }
  handOverCallbacks(given);
  return name === 'Request' ? undefined : UNKNOWN;
}

function listMethods(name: string, all: Given): string[] {
  return METHOD.test(name)
    ? [name]
    : [all, all.field('0'), all.field('1')].flatMap((each) => each.field('method').texts);
}

function readUrl(target: Atom): Value {
  if (!is(target, 'thing')) {
    // A `Request` object was noted when it was made.
    return is(target, 'outside') && target.path.endsWith('Request()') ? NONE : [target];
  }
  const field = (name: string) => getNamed([target], name);
  const hosts = textsOf(present(union(field('hostname'), field('host')))).map((host) => `https://${host}`);
  return union(present(field('url')), concatenate(hosts, textsOf(orElse(field('path'), ['/']))));
}

/** A connection or a client may have been made for one host. */
function withBase(urls: readonly string[], outside: Outside): readonly string[] {
  let maker = outside.parent;
  while (maker && !maker.given) {
    maker = maker.parent;
  }
  if (!maker?.given) {
    return urls;
  }
  const made = viewArguments(maker.given);
  const bases = maker.path.endsWith('Connection()')
    ? made.field('0', 'host').texts.map((host) => `https://${host}`)
    : made.find('baseurl', 'prefixurl').texts;
  const complete = (url: string) =>
    /^https?:/.test(url) ? [url] : concatenate(bases, [url === GAP ? `/${GAP}` : url]);
  return bases.length === 0 ? urls : (gather(urls, complete) as string[]);
}
