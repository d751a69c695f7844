export { createAdvisers } from './list.ts';
