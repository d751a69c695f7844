import { aliyunProvider } from './aliyun/provider.ts';
import { deployProvider } from './deploy/provider.ts';
import { kubernetesProvider } from './kubernetes/provider.ts';
import { terraformProvider } from './terraform/provider.ts';
import type { Provider } from './types.ts';

/** Every cloud that is guarded. */
export const providers: readonly Provider[] = [aliyunProvider, kubernetesProvider, terraformProvider, deployProvider];
