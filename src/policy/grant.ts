import { foldAction, foldService } from './rules/names.ts';
import type { Ruling } from './types.ts';

/**
 * What "always allow" would cover: one operation, identity and region, however they are spelled. It is `undefined`
 * where that may not be offered, and where an earlier grant must not count.
 */
export function grantKey({ finding, decision, basis }: Ruling): string | undefined {
  const { operation, api, uncertain, protection } = finding;
  // A rule or a warning can depend on arguments, which a grant does not look at.
  const isPlainWrite = operation.effect === 'write' && operation.warnings.length === 0 && basis !== 'rule';
  const isCertain = api !== undefined && api.identity.kind !== 'unknown' && !Object.values(uncertain).includes(true);
  if (!isPlainWrite || !isCertain || protection !== undefined || decision === 'deny') {
    return undefined;
  }

  const { cli, service, action, profile, region } = operation;
  // Keys given by flag or variable belong to no profile.
  const accessKeyId = api.identity.kind === 'key' ? api.identity.accessKeyId : undefined;
  return JSON.stringify([cli, foldService(service), foldAction(action), profile, region?.toLowerCase(), accessKeyId]);
}
