import { startsWithVerb } from '../../grammar/lexicon.ts';
import { isListed } from '../../text/lists.ts';
import type { Provider } from '../types.ts';
import { listStoredSecrets } from './config-file.ts';
import { draftAliyun } from './dispatch.ts';
import { aliyun, ossutil } from './grammars.ts';
import { aliyunSdk } from './sdk.ts';
import { aliyunTools } from './tools.ts';

export const aliyunProvider: Provider = {
  name: 'aliyun',
  sdk: aliyunSdk,
  grammars: [aliyun, ossutil],
  read: draftAliyun,
  recognise,
  tools: aliyunTools,
  listSecrets: listStoredSecrets,
};

function recognise([product = '', action = '', path = '']: readonly string[]): string | undefined {
  const isApiName = /^[a-z][a-z\d_-]+$/i.test(product) && /^[A-Z][a-z]+[A-Z][A-Za-z\d]*$/.test(action);
  const isProduct = isListed(product.toLowerCase(), aliyun.own.products);
  const isCall =
    (/^oss(?:util)?$/.test(product) && /^[a-z-]+$/.test(action)) ||
    (isProduct && /^(?:GET|POST|PUT|PATCH|DELETE)$/.test(action) && path.startsWith('/')) ||
    (isProduct && (isApiName || /^[a-z]+-[a-z\d-]+$/.test(action)) && startsWithVerb(action)) ||
    (isApiName && /^--[A-Z]/.test(path) && startsWithVerb(action));
  return isCall ? 'aliyun' : undefined;
}
