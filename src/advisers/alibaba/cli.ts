import { execa } from 'execa';
import { Fault } from '../../model/fault.ts';
import { findKeySecrets } from '../../providers/aliyun/identity.ts';
import { MAX_REPLY_BYTES } from '../connections.ts';
import { parseJson, timedOut } from '../http.ts';
import { because } from './reasons.ts';
import { ServiceError } from './service-error.ts';
import type { CliEnvironment, Credentials, ServiceAddress } from './transport.ts';

/** Variables that would give the CLI canned answers, or another identity than the one chosen here. */
const overriding =
  /^(?:ALIBABA_CLOUD_CLI_MOCK|ALIBABA_CLOUD_IGNORE_PROFILE|(?:ALIBABA_?CLOUD_|ALICLOUD_)?SECURITY_TOKEN)/;

/** Calls IMS through the `aliyun` on the gate's own PATH, whichever binary the agent's command names. */
export async function callCli(
  action: string,
  parameters: Record<string, string>,
  identity: Credentials,
  target: ServiceAddress & CliEnvironment,
): Promise<unknown> {
  const { endpoint, timeoutMs, home, inheritedEnv } = target;
  const words = [
    'ims',
    action,
    // An empty value leaves its flag open, so these go before another flag.
    ...Object.entries(parameters).map(([name, value]) => `--${name}=${value}`),
    // The CLI's metadata does not list these actions.
    '--force',
    `--endpoint=${endpoint.host}`,
    `--region=${identity.region ?? 'cn-hangzhou'}`,
    ...(endpoint.protocol === 'http:' ? ['--insecure'] : []),
    ...(identity.kind === 'cli' ? [`--profile=${identity.profile}`] : []),
  ];
  const inherited = Object.entries(inheritedEnv).filter(([name]) => !overriding.test(name));
  const result = await execa('aliyun', words, {
    cwd: home,
    env: { ...Object.fromEntries(inherited), ...toVariables(identity), NO_COLOR: '1' },
    extendEnv: false,
    stdin: 'ignore',
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    killDescendants: true,
    maxBuffer: MAX_REPLY_BYTES,
    reject: false,
  });

  // Only codes leave here: the CLI's error text can quote the signed request. It also exits 0 on some errors.
  const body = result.failed ? undefined : parseJson(result.stdout);
  const code = /^ErrorCode: *(\S+)/m.exec(result.stderr ?? '')?.[1];
  if (body !== undefined) {
    return body;
  }

  if (code) {
    throw new ServiceError(code);
  }

  if (result.timedOut) {
    throw timedOut(timeoutMs);
  }

  throw new Fault(
    result.code === 'ENOENT' ? because('noCli') : because('noJson', { exitCode: result.exitCode ?? '?' }),
  );
}

// Keys go in the environment, because arguments show in the process list.
function toVariables(identity: Credentials): Record<string, string | undefined> {
  if (identity.kind === 'cli') {
    return {};
  }

  const { accessKeySecret, token } = findKeySecrets(identity);
  return {
    ALIBABA_CLOUD_IGNORE_PROFILE: 'TRUE',
    ALIBABA_CLOUD_ACCESS_KEY_ID: identity.accessKeyId,
    ALIBABA_CLOUD_ACCESS_KEY_SECRET: accessKeySecret,
    ALIBABA_CLOUD_SECURITY_TOKEN: token,
  };
}
