import { GAP } from '../../code/gaps.ts';
import type { Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import { calling, callsOf, DATA } from '../sdk.ts';
import { readJavaScript } from './sdk-javascript.ts';
import { readPython } from './sdk-python.ts';

export const awsSdk: Sdk = {
  program: 'aws',
  modules:
    /\b(?:(?:aio)?boto(?:3|core)|(?<!@)aws-sdk|awswrangler|awscli\.clidriver)\b|@aws-sdk\/(?:client|lib|s3)-[\w-]+/,
  hosts:
    /^(?![^/]*(?:execute-api|\.elb\.|compute(?:-1)?\.|bedrock(?:-agent)?-runtime|runtime\.sagemaker|s3-website))[^/]*\.amazonaws\.com(?:\.cn)?(?:[:/]|$)/,
  read,
};

function read(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const library = steps[0]!.name;
  if (/^aws(?:wrangler|cli)/.test(library)) {
    return /\.(?:read|list|describe|get|does)_/.test(`.${steps.at(-1)!.name}`)
      ? DATA
      : calling(callsOf(library, 'aws')(GAP));
  }

  return library.includes('boto') ? readPython(steps, earlier) : readJavaScript(steps, earlier);
}
