export { pack as setup } from './host.js';
