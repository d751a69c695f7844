import path from 'node:path';
import { unescape } from 'node:querystring';
import type { Arguments } from '../../grammar/arguments.ts';
import { flagValue } from '../../grammar/flags.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import { nameKind } from './kinds.ts';

type Address = {
  /** Empty for an address such as `/healthz`. */
  kind: string;
  name: Word;
  namespace?: Word;
  /** The server passes the request on to a pod, a service or a node. */
  isPassedOn: boolean;
  isUnknown: boolean;
};

const resourcePath =
  /^\/(?:api|apis\/[^/]+)\/[^/]+(?:\/watch)?(?:\/namespaces\/([^/]+)(?=\/[^/]))?\/([^/]+)(?:\/([^/]+))?(.*)/s;
// A node's own figures, which monitoring guides read in this way.
const nodeFigures = /^\/proxy\/(?:metrics|stats|healthz|configz)(?:\/[\w/]*)?$/;

/** What the address after `--raw` names. */
export function readAddress(parsed: Arguments): Address | undefined {
  const word = flagValue(parsed, 'raw');
  if (!word || word.value === '') {
    return undefined;
  }

  const typed = word.text.replace(/^\w+:\/\/[^/]*|[?#].*/gs, '');
  const address = path.posix.join('/', unescape(typed));
  const [, namespace, resource = '', name, rest = ''] = resourcePath.exec(address) ?? [];
  const kind = nameKind(resource);
  const passesOn = /^\/(?:proxy|exec|attach|portforward)\b/.test(rest) || kind === 'proxy';
  return {
    kind,
    name: name === undefined ? word : knownWord(name),
    namespace: namespace === undefined ? undefined : knownWord(namespace),
    isPassedOn: passesOn && !(kind === 'node' && nodeFigures.test(rest)),
    isUnknown: word.value === undefined && !/^[a-z]+$/.test(kind),
  };
}
