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

const METHOD = /^(?:-[a-zA-Z]*X|--request=?|--method=?)(.*)$/;
const BODY = /^(?:-[a-zA-Z]*[dFT]|--(?:data|form|json|upload-file|post-|body-))/;
const READS = /^(?:Describe|List|Query|Get)(?!\w*(?:Secret|Password|Credential|Token|Key|Kubeconfig))/;

/** A request to a cloud's API that is more than a plain `GET`, from `curl`, `wget` or a script. */
export function findChangingRequest(
  { program, arguments: words, source, script }: Invocation,
  sdks: readonly Sdk[],
): BlindSpot[] {
  if (!/^(?:curl|wget|https?|xh)$/.test(program)) {
    return [];
  }
  const texts = words.map(({ value, pieces }) => value ?? pieces!.join('x'));
  // An address in a body or a header is not where the request goes.
  const addresses = texts.filter(
    (text, index) =>
      !/^-(?!-url=)/.test(text) && !/^(?:-[dFHe]|--(?:data|json|header|form).*)$/.test(texts[index - 1] ?? ''),
  );
  const cloud = addresses
    .map((text) =>
      findApiHost(text.replace(/^(?:--url=)?(?:\w+:\/\/)?([^?\s]*).*/s, '$1').replace(/(?<=\/.*)\./g, ' '), sdks),
    )
    .find(Boolean);
  if (!cloud) {
    return [];
  }
  const methods = texts.flatMap((text, index) => {
    const attached = METHOD.exec(text)?.[1] ?? (/^(?:POST|PUT|PATCH|DELETE)$/.test(text) ? text : undefined);
    return attached === '' ? (texts[index + 1] ?? '') : (attached ?? []);
  });
  const hasBody =
    texts.some((text) => BODY.test(text) && program !== 'wget') || texts.some((text) => /^--(?:post|body)-/.test(text));
  const isGet =
    methods.every((method) => /^(?:GET|HEAD|OPTIONS)$/i.test(method)) &&
    (!hasBody || texts.some((text) => /^-[a-zA-Z]*G|^--get$/.test(text)));
  // Some APIs take their action from a parameter or a header, whatever the method.
  const actions = texts.flatMap((text) =>
    Array.from(text.matchAll(/(?:^|[?&=]|x-\w+-)action(?:=|: *)([^&\s]*)/gi), ([, action]) => action!),
  );
  if (isGet && actions.every((action) => READS.test(action))) {
    return [];
  }
  return [{ program: cloud.program, reason: requestReason('changing'), source, script }];
}
