import { foldAction, foldName } from '../grammar/names.ts';
import { listScope } from '../model/scope.ts';
import type { Ruling } from '../policy/types.ts';

/**
 * What "always allow" would cover: one operation, identity and region, however they are spelled. It is `undefined`
 * where that may not be offered, and where an earlier grant must not count.
 */
export function grantKey({ finding, decision, basis }: Ruling): string | undefined {
  const { operation, signer, uncertain, protection } = finding;
  // A rule or a warning can depend on arguments, which a grant does not look at.
  const isPlainWrite = operation.effect === 'write' && operation.warnings.length === 0 && basis !== 'rule';
  const isCertain = signer !== undefined && !Object.values(uncertain).includes(true);
  if (!isPlainWrite || !isCertain || protection !== undefined || decision === 'deny') {
    return undefined;
  }

  const { cli, service, action } = operation;
  return JSON.stringify([cli, foldName(service), foldAction(action), listScope(operation), signer]);
}
