import { execa } from 'execa';
import type { CallGateway } from '../../doctor/protocol.ts';
import type { CliContext } from '../context.ts';

const TIMEOUT_MS = 90_000;

/** Only OpenClaw knows every way to find its gateway and sign in, so the standalone command asks it to. */
export function callThroughOpenClaw({ env }: CliContext): CallGateway {
  return async (method, parameters) => {
    const words = [
      'gateway',
      'call',
      method,
      '--json',
      '--timeout',
      String(TIMEOUT_MS),
      '--params',
      JSON.stringify(parameters),
    ];
    const { failed, code, stdout } = await execa('openclaw', words, {
      env,
      extendEnv: false,
      stdin: 'ignore',
      timeout: 2 * TIMEOUT_MS,
      reject: false,
    });
    if (failed) {
      throw new Error(code === 'ENOENT' ? '"openclaw" is not on the PATH' : `"openclaw gateway call ${method}" failed`);
    }

    return JSON.parse(stdout);
  };
}
