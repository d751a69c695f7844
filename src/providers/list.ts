import { aliyunProvider } from './aliyun/provider.ts';
import { awsProvider } from './aws/provider.ts';
import { azureProvider } from './azure/provider.ts';
import { deployProvider } from './deploy/provider.ts';
import { gcloudProvider } from './gcloud/provider.ts';
import { kubernetesProvider } from './kubernetes/provider.ts';
import { terraformProvider } from './terraform/provider.ts';
import type { Provider } from './types.ts';

/** Every cloud that is guarded. */
export const providers: readonly Provider[] = [
  aliyunProvider,
  awsProvider,
  gcloudProvider,
  azureProvider,
  kubernetesProvider,
  terraformProvider,
  deployProvider,
];
