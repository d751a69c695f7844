import type { Ruling } from '../../policy/types.ts';
import type { ApiCall } from '../../providers/aliyun/dispatch.ts';
import { aliyun } from '../../providers/aliyun/grammars.ts';
import type { Identity } from '../../providers/aliyun/identity.ts';

/** The service is asked only about API calls through the aliyun CLI. */
export function isApiCall({ finding }: Ruling): boolean {
  return finding.native !== undefined && finding.operation.cli === aliyun.cli;
}

export function findIdentity({ finding: { native, signer } }: Ruling): Identity {
  const { identity } = native as ApiCall;
  return signer === undefined && identity.kind !== 'unknown'
    ? { kind: 'unknown', reason: aliyun.because('changed-profiles') }
    : identity;
}

/**
 * Nobody knows what the service says of a command that it cannot parse, so its ALLOW counts only where it surely can.
 * It also allows calls that run any code or hand out any right, which a warning marks.
 */
export function mayAllow({ finding: { operation, native }, basis }: Ruling): boolean {
  const isPlainWrite = operation.effect === 'write' && operation.warnings.length === 0;
  return basis === 'default' && isPlainWrite && (native as ApiCall).isDocumented;
}
