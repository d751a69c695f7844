import { findApiHost } from '../code/reach.ts';
import type { Sdk } from '../code/types.ts';
import { defineReasons } from '../model/reason.ts';
import type { BlindSpot, Invocation } from '../shell/types.ts';

const requestReason = defineReasons('request', {
  changing: {
    en: 'It sends a request straight to a cloud API, and may change something.',
    zh: '它直接向云 API 发送请求，可能会做出更改。',
  },
});

const CLIENTS = new Set(['curl', 'wget', 'http', 'https', 'xh']);
const TAKES_DATA = /^(?:-[dFHe]|--(?:data|json|header|form).*)$/;
const METHOD = /^(?:-[a-zA-Z]*X|--request=?|--method=?)(.*)$/;
const BODY = /^(?:-[a-zA-Z]*[dFT]|--(?:data|form|json|upload-file|post-|body-))/;
// HTTPie and xh take `name=value` or `name@file` for a body, and `name==value` for a query.
const BODY_ITEM = /^(?!-)[\w.[\]-]*(?::?=(?!=)|@)|^--raw\b/;
const READS = /^(?:Describe|List|Query|Get)(?!\w*(?:Secret|Password|Credential|Token|Key|Kubeconfig))/;

/** A request to a cloud's API that is more than a plain `GET`, from `curl`, `wget` or a script. */
export function findChangingRequest(
  { program, arguments: words }: Pick<Invocation, 'program' | 'arguments'>,
  sdks: readonly Sdk[],
): Pick<BlindSpot, 'program' | 'reason'> | undefined {
  if (!CLIENTS.has(program)) {
    return undefined;
  }
  const texts = words.map(({ value, pieces }) => value ?? pieces!.join('x'));
  const cloud = listAddresses(texts)
    .map((address) => findApiHost(address, sdks))
    .find(Boolean);
  return cloud && !isRead(program, texts) ? { program: cloud.program, reason: requestReason('changing') } : undefined;
}

/** The host and path of each word that may be a URL. An address in a body, a header or a path is not where it goes. */
function listAddresses(texts: readonly string[]): string[] {
  return texts
    .filter((text, index) => !/^-(?!-url=)/.test(text) && !TAKES_DATA.test(texts[index - 1] ?? ''))
    .map((text) => {
      const [, host = '', route = ''] = /^(?:--url=)?(?:\w+:\/\/)?([^/?\s]*)([^?\s]*)/.exec(text)!;
      return host + route.replaceAll('.', ' ');
    });
}

function isRead(program: string, texts: readonly string[]): boolean {
  const methods = texts.flatMap((text, index) => {
    const attached = METHOD.exec(text)?.[1] ?? (/^(?:POST|PUT|PATCH|DELETE)$/i.test(text) ? text : undefined);
    return attached === '' ? (texts[index + 1] ?? '') : (attached ?? []);
  });
  const isGet =
    methods.every((method) => /^(?:GET|HEAD|OPTIONS)$/i.test(method)) &&
    (!hasBody(program, texts) || texts.some((text) => /^-[a-zA-Z]*G|^--get$/.test(text)));
  // Some APIs take their action from a parameter or a header, whatever the method.
  const actions = texts.flatMap((text) =>
    Array.from(text.matchAll(/(?:^|[?&=]|x-\w+-)action(?:=|: *)([^&\s]*)/gi), ([, action]) => action!),
  );
  return isGet && actions.every((action) => READS.test(action));
}

function hasBody(program: string, texts: readonly string[]): boolean {
  if (program === 'curl' || program === 'wget') {
    return texts.some((text) => (program === 'curl' ? BODY : /^--(?:post|body)-/).test(text));
  }
  return texts.some(
    (text, index) => BODY.test(text) || (BODY_ITEM.test(text) && !/^-(?:a|-auth)$/.test(texts[index - 1] ?? '')),
  );
}
