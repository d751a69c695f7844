import { LRUCache } from 'lru-cache';
import type { Memory } from './types.ts';

/** The memory of a process that lives on. */
export function createMemory(): Memory {
  const cache = new LRUCache<string, { value: unknown }>({
    max: 20_000,
    maxSize: 16_000_000,
    sizeCalculation: (kept, key) => key.length + JSON.stringify(kept).length,
  });
  return {
    get: (key) => cache.get(key)?.value,
    set: (key, value, lifetimeMs) => void cache.set(key, { value }, { ttl: Math.ceil(lifetimeMs) }),
  };
}
