import { isListed } from '../../text/lists.ts';
import type { Provider } from '../types.ts';
import { draftBq } from './bq.ts';
import { draftGcloud } from './gcloud.ts';
import { bq, gcloud, gsutil } from './grammars.ts';
import { draftGsutil } from './gsutil.ts';
import { gcloudSdk } from './sdk.ts';
import { gcloudTools } from './tools.ts';

export const gcloudProvider: Provider = {
  name: 'gcloud',
  sdk: gcloudSdk,
  grammars: [gcloud, gsutil, bq],
  read: (invocation, machine, grammar) =>
    (grammar === gcloud ? draftGcloud : grammar === bq ? draftBq : draftGsutil)(invocation, machine),
  recognise,
  tools: gcloudTools,
};

function recognise([first = '', ...rest]: readonly string[]): string | undefined {
  if (/^(?:-m|cp|mv|rm|rb|rsync)$/.test(first) && rest.some((word) => word.startsWith('gs://'))) {
    return 'gsutil';
  }

  const [collection = '', verb = ''] = rest;
  const isCall =
    isListed(first, gcloud.own.services) && collection.endsWith('s') && /^(?:create|delete|update)$/.test(verb);
  return isCall ? 'gcloud' : undefined;
}
