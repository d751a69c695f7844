import { createDraft, type Draft } from '../../grammar/draft.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { judgeDryRun } from './dry-run.ts';
import { applyEndpoints } from './endpoint.ts';
import { applyFiles, sendsFile } from './files.ts';
import { aliyun } from './grammars.ts';
import type { Identity } from './identity.ts';
import { addAliyunNotices } from './notices.ts';
import { findRoute, type Route, unknownCall } from './route.ts';
import { applyScope } from './scope.ts';
import { applyDebugging, applyOverrides, applyVariables } from './steering.ts';

/** The `native` of a call whose product and action are known: the calls that Alibaba's service is asked about. */
export type ApiCall = {
  /** It is `Product ApiName` or `Product METHOD /path`, the forms that the service documents, and says all that it does. */
  isDocumented: boolean;
  identity: Identity;
};

/** Judges one run of `aliyun`, or of `ossutil`, which is treated as `aliyun ossutil`. */
export function draftAliyun(invocation: Invocation, machine: Machine): Draft {
  const route = findRoute(invocation);
  const { parsed, command, kind } = route;
  const draft = createDraft(aliyun.cli, parsed, command);
  draft.uncertain.action ||= command === unknownCall;
  draft.hasListFlags = kind === 'plugin' || kind === 'oss';
  applyFiles(draft, route);
  applyVariables(draft, parsed, invocation);
  if (kind !== 'local') {
    applyRequest(draft, route, invocation, machine);
  } else if (draft.effect !== 'read') {
    applyScope(draft, parsed, invocation, machine, false);
  }

  draft.exposesSignIn ||= draft.effect === 'secret' && !draft.native;
  addAliyunNotices(draft, route, invocation);
  return draft;
}

function applyRequest(draft: Draft, { parsed, command, kind }: Route, invocation: Invocation, machine: Machine): void {
  const identity = applyScope(draft, parsed, invocation, machine, kind === 'plugin');
  const dryRun = kind === 'api' && !draft.isRaised ? judgeDryRun(draft, parsed, identity) : undefined;
  Object.assign(draft, dryRun);
  applyEndpoints(draft, parsed, invocation);
  applyDebugging(draft, parsed, invocation, machine);
  const isOverridden = applyOverrides(draft, parsed);
  if (!dryRun && !isOverridden && kind !== 'extension' && command.effect !== 'unknown') {
    const isExact = invocation.arguments.every((word) => word.value !== undefined) && !parsed.flags.some(sendsFile);
    draft.native = { isDocumented: kind === 'api' && isExact && !draft.isRaised, identity } satisfies ApiCall;
    draft.signer = identity.kind === 'unknown' ? undefined : identity.kind === 'key' ? identity.accessKeyId : '';
  }
}
