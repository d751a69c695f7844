import { GAP } from '../gaps.ts';
import { record } from '../run/deeds.ts';
import { getMember } from '../run/members.ts';
import { run } from '../run/state.ts';
import { concatenate, textsOf } from '../values/convert.ts';
import type { CallArguments, Outside, Value } from '../values/types.ts';
import { allValues, argument, gather, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { viewArguments } from './given.ts';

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
  const isPython = run.launch.language === 'python';
  const isMethodFirst = isPython && /^(?:request|stream|Request)$/.test(name) && !path.startsWith('urllib.');
  const all = viewArguments(given);
  const target = argument(given, isMethodFirst ? 1 : 0, 'url');
  // A `Request` object was noted when it was made.
  const urls = gather(present(target), (atom) =>
    is(atom, 'outside') && atom.path.endsWith('Request()') ? NONE : is(atom, 'thing') ? readUrl([atom]) : [atom],
  );
  const stated = isMethodFirst
    ? textsOf(argument(given, 0, 'method'))
    : METHOD.test(name)
      ? [name]
      : [...all.field('method').texts, ...['0', '1'].flatMap((at) => all.field(at).field('method').texts)];
  const hasBody = isPython && present(argument(given, name === 'urlretrieve' ? -1 : 1, 'data')).length > 0;
  const body = all
    .find('action')
    .texts.map((action) => `Action=${action}`)
    .join('&');
  for (const url of withBase(textsOf(urls), outside)) {
    for (const method of stated.length > 0 ? stated : [hasBody ? 'POST' : 'GET']) {
      record({ kind: 'request', method: method.toUpperCase(), url, body });
    }
  }
  run.library.escape(allValues(given).filter((atom) => is(atom, 'closure')));
  return name === 'Request' ? undefined : UNKNOWN;
}

function readUrl(options: Value): Value {
  const field = (name: string) => present(getMember(options, [name]));
  const hosts = textsOf(union(field('hostname'), field('host'))).map((host) => `https://${host}`);
  return union(field('url'), concatenate(hosts, textsOf(orElse(getMember(options, ['path']), ['/']))));
}

/** A connection or a client may have been made for one host. */
function withBase(urls: readonly string[], outside: Outside): readonly string[] {
  let maker = outside.parent;
  while (maker && !maker.given) {
    maker = maker.parent;
  }
  const made = maker?.given && viewArguments(maker.given);
  const bases = !made
    ? []
    : maker!.path.endsWith('Connection()')
      ? made.field('0', 'host').texts.map((host) => `https://${host}`)
      : made.find('baseurl', 'prefixurl').texts;
  return bases.length === 0
    ? urls
    : (gather(urls, (url) =>
        /^https?:/.test(url) ? [url] : concatenate(bases, [url === GAP ? `/${GAP}` : url]),
      ) as string[]);
}
