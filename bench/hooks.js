import plugin from '../dist/plugin.js';
import { createHooks } from '../test/helpers/hook.js';

const ignore = () => {};
const unused = {
  registerCli: ignore,
  registerService: ignore,
  registerReload: ignore,
  registerCommand: ignore,
  registerGatewayMethod: ignore,
  registerHttpRoute: ignore,
  session: { controls: { registerControlUiDescriptor: ignore } },
};

/** The built plugin's hooks, with a real audit store. */
export function createBuiltHooks(settings) {
  return createHooks(settings, { register: (api) => plugin.register({ ...api, ...unused }) });
}

/** Calls the hook, and fails unless the command passed with nothing logged. */
export async function pass(hooks, command, event) {
  const result = await hooks.before({ command }, event);
  if (result?.block || hooks.logged.length > 0) {
    throw new Error(`Expected a read to pass, but got: ${result?.blockReason ?? hooks.logged[0]}`);
  }
}
