export * from '../values/options.ts'; // MOVED
