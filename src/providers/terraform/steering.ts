import type { Arguments } from '../../grammar/arguments.ts';
import { type Draft, raise } from '../../grammar/draft.ts';
import { checkEndpoint } from '../../grammar/endpoint.ts';
import { because } from '../../grammar/reasons.ts';
import { selectVariables } from '../../grammar/variables.ts';
import { knownStart, sliceWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { listNames } from '../../text/lists.ts';
import { terraform } from './grammar.ts';
import { runsProgram } from './hcl.ts';

const endpointVariables = selectVariables((name) =>
  /^TF_HTTP_\w*ADDRESS$|^(?:AWS|ALI[A-Z_]*CLOUD|ARM|GOOGLE)_\w*ENDPOINT/.test(name),
);
const backendAddress = /^\s*(?:\w*address|\w*endpoint|hostname)\s*=/;

/** Takes account of the variables and flags that log credentials, send them elsewhere or choose other code. */
export function applySteering(draft: Draft, { flags }: Arguments, invocation: Invocation, machine: Machine): void {
  const { env } = invocation;
  // Any level that is not known counts as `trace`.
  const log = ['TF_LOG', 'TF_LOG_CORE', 'TF_LOG_PROVIDER'].find(
    (name) => !/^(?:off|error|warn|info)$/i.test(machine.variable(invocation, name)?.text ?? 'off'),
  );
  if (log) {
    raise(draft, 'secret', because('debug', { name: log }));
  }

  for (const name of listNames(terraform.own.steeringVariables).filter((each) => env.get(each)?.text)) {
    raise(draft, 'write', because('steered', { name }));
  }

  if (runsProgram(env.get('TF_ENCRYPTION')?.text ?? '', false)) {
    raise(draft, 'unknown', terraform.because('runs-program', { file: 'TF_ENCRYPTION' }));
  }

  const backends = flags.flatMap(({ name, value }) => {
    const key = name === 'backend-config' && value && backendAddress.exec(knownStart(value))?.[0];
    return key ? sliceWord(value, key.length) : [];
  });
  const addresses = [...backends, ...endpointVariables(env, draft).map(({ value }) => value)];
  // The first foreign host settles it.
  for (const address of addresses) {
    if (address.value !== '' && !checkEndpoint(draft, address, terraform.own.hosts)) {
      return;
    }
  }
}
