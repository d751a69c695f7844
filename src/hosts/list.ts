import { openclaw } from './openclaw/host.ts';
import type { Host } from './types.ts';

/** Every agent host. */
export const hosts: readonly Host[] = [openclaw];
