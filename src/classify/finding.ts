import type { Invocation } from '../shell/types.ts';
import type { Draft } from '../grammar/draft.ts';
import { quoteWords } from '../text/quote.ts';
import type { Redactor } from '../redact/redactor.ts';
import type { Finding } from './types.ts';
import type { Operation } from '../model/operation.ts';

export type Origin = Pick<Invocation, 'program' | 'arguments' | 'via'> & Pick<Operation, 'source'>;

/** The one place where a draft's texts are redacted. */
export function toFinding(draft: Draft, origin: Origin, redactor: Redactor): Finding {
  const { source } = origin;
  const words = origin.arguments.map((word) => redactor.word(word));
  const operation: Operation = {
    cli: draft.cli,
    service: redactor.text(draft.service),
    action: redactor.text(draft.action),
    effect: draft.effect,
    reason: redactor.phrase(draft.reason),
    targets: draft.targets.map((word) => redactor.word(word)),
    profile: draft.profile && redactor.text(draft.profile),
    region: draft.region && redactor.text(draft.region),
    warnings: draft.warnings,
    command: origin.program === '' ? '' : quoteWords([redactor.text(origin.program), ...words]),
    via: origin.via.map((name) => redactor.text(name)),
    source: source?.file === undefined ? source : { ...source, file: redactor.text(source.file) },
  };
  const { aliases, flags, operands, uncertain, protection, api } = draft;
  // Rules read these four from the operation, so masking one must not get a call past a rule.
  uncertain.service ||= operation.service !== draft.service;
  uncertain.action ||= operation.action !== draft.action;
  uncertain.profile ||= operation.profile !== draft.profile;
  uncertain.region ||= operation.region !== draft.region;
  const signer =
    api && api.identity.kind !== 'unknown' ? (api.identity.kind === 'key' ? api.identity.accessKeyId : '') : undefined;
  return { operation, aliases, flags, operands, uncertain, protection, api, signer };
}
