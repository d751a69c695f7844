import type { Draft } from '../grammar/draft.ts';
import { because } from '../grammar/reasons.ts';
import type { Source } from '../model/operation.ts';
import { mapValues, type Reason, say } from '../model/reason.ts';
import { listScope, type Scope } from '../model/scope.ts';
import { Redactor } from '../redact/redactor.ts';
import type { Invocation } from '../shell/types.ts';
import { quoteWords } from '../text/quote.ts';
import type { Finding } from './types.ts';

/** The words that make an operation, and where they stand. */
export type Site = Pick<Invocation, 'program' | 'arguments' | 'via'> & { source?: Source };

export type Located = [Draft, Site];

const maximumDetailLength = 2000;

/** The one place where a draft's texts are redacted. */
export function toFinding([draft, site]: Located, redactor: Redactor): Finding {
  const { cli, service, action, effect, reason, scope, targets, warnings, details, uncertain } = draft;
  const { program, via, source } = site;
  const redact = (text: string) => redactor.text(text);
  const why = mapValues(reason, redact);
  const shownScope: Scope = {};
  for (const [key, value] of listScope(scope)) {
    shownScope[key] = value && redact(value);
    // Rules read these from the operation, so masking one must not get a call past a rule.
    uncertain[key] ||= shownScope[key] !== value;
  }

  const operation = {
    cli,
    service: redact(service),
    action: redact(action),
    effect,
    reason: say(why),
    why,
    targets: targets.map((word) => redactor.word(word)),
    ...shownScope,
    warnings,
    details: details.length > 0 ? details.map((detail) => toDetail(detail, redactor)) : undefined,
    command: program === '' ? '' : quoteWords([redact(program), ...site.arguments.map((word) => redactor.word(word))]),
    via: via.map(redact),
    source: source?.file === undefined ? source : { ...source, file: redact(source.file) },
  };

  uncertain.service ||= operation.service !== service;
  uncertain.action ||= operation.action !== action;
  return {
    operation,
    uncertain,
    aliases: draft.aliases,
    scopeAliases: draft.scopeAliases,
    flags: draft.flags,
    operands: draft.operands,
    protection: draft.protection,
    signer: draft.signer,
    isGrantable: draft.isGrantable,
    exposesSignIn: draft.exposesSignIn,
    hasListFlags: draft.hasListFlags,
    isOnlyForRules: draft.isOnlyForRules,
    needsSplit: draft.needsSplit,
    script: draft.script,
    note: draft.note,
    native: draft.native,
  } satisfies Record<keyof Finding, unknown>;
}

/** For texts that come from no command, and so are searched by pattern alone. */
export function createPlainRedactor(): Redactor {
  return new Redactor('', { invocations: [], assignments: [], exports: [] }, []);
}

function toDetail(detail: Draft['details'][number], redactor: Redactor): Reason {
  if ('code' in detail) {
    return mapValues(detail, (text) => redactor.text(text));
  }

  const value = detail.isCode ? redactor.script(detail.value) : redactor.word(detail.value);
  return because('argument', { name: redactor.text(detail.name), value: value.slice(0, maximumDetailLength) });
}
