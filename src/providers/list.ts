import { aliyunProvider } from './aliyun/provider.ts';
import type { Provider } from './types.ts';

/** Every cloud that is guarded. */
export const providers: readonly Provider[] = [aliyunProvider];
