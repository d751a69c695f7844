import { startsWithVerb } from '../../grammar/lexicon.ts';
import { isListed } from '../../text/lists.ts';
import type { Provider } from '../types.ts';
import { draftAws } from './dispatch.ts';
import { aws } from './grammar.ts';
import { awsSdk } from './sdk.ts';
import { listStoredSecrets } from './stored-secrets.ts';
import { awsTools } from './tools.ts';

export const awsProvider: Provider = {
  name: 'aws',
  sdk: awsSdk,
  grammars: [aws],
  read: draftAws,
  recognise,
  tools: awsTools,
  listSecrets: listStoredSecrets,
};

function recognise([service = '', operation = '', ...rest]: readonly string[]): string | undefined {
  const isCall =
    service === 's3'
      ? rest.some((word) => word.startsWith('s3://'))
      : /^[a-z]+-[a-z\d-]+$/.test(operation) && isListed(service, aws.own.services) && startsWithVerb(operation, aws);
  return isCall ? 'aws' : undefined;
}
