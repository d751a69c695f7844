import { LRUCache } from 'lru-cache';
import { classify } from '../../classify/action.ts';
import type { ClassifyOptions, Finding } from '../../classify/types.ts';
import type { Verdict } from '../../model/operation.ts';
import { verbatim } from '../../model/reason.ts';
import type { Decision } from '../../model/risk.ts';
import { listScope } from '../../model/scope.ts';
import { createArgumentTest } from '../../policy/arguments.ts';
import { createPolicy, type Policy } from '../../policy/policy.ts';
import type { Ruling } from '../../policy/types.ts';
import { mask } from '../../redact/names.ts';
import type { Rule } from '../../settings/rules.ts';
import type { Settings } from '../../settings/schema.ts';

export type RecordedOperation = Verdict['operations'][number];

/** What policy says of a recorded operation, at its strictest and at its mildest. They differ where the record is silent. */
export type Replayed = Pick<Ruling, 'decision' | 'basis' | 'rule' | 'groups'> & { mildest: Decision };

// Any script's digest will do, since a record keeps none.
const SOME_SCRIPT = 'sha256:';

/** Judges recorded operations under other settings. Their names, effects and scopes are taken as they were recorded. */
export function createReplay(
  settings: Settings,
  options: ClassifyOptions,
): (operation: RecordedOperation, agentId?: string) => Replayed {
  const strict = createPolicy(settings);
  const argumentTests = settings.rules.map((rule) => createArgumentTest(rule));
  const mildPolicies = new Map<string, Policy>();
  const cache = new LRUCache<string, Replayed>({ max: 10_000 });

  function replay(operation: RecordedOperation, agentId: string | undefined): Replayed {
    const { finding, hasGaps } = rebuild(operation, options);
    const maskedKeys = listScope(operation).flatMap(([key, value]) => (value?.includes(mask) ? [key] : []));
    const isUnsure = settings.rules.map(
      (rule, index) =>
        (hasGaps && argumentTests[index]!(finding) === 'maybe') ||
        (rule.script !== undefined && operation.source?.file !== undefined) ||
        maskedKeys.some((key) => rule[key]),
    );
    const key = JSON.stringify([isUnsure, maskedKeys]);
    if (!mildPolicies.has(key)) {
      // Each rule that the record cannot settle is taken to match if it allows, and not to if it does anything else.
      const unmet = Object.fromEntries(['arguments', ...maskedKeys].map((name) => [name, undefined]));
      const assume = (rule: Rule) =>
        rule.decision === 'allow' ? [{ ...rule, ...unmet, script: rule.script && SOME_SCRIPT }] : [];
      const rules = settings.rules.flatMap((rule, index) => (isUnsure[index] ? assume(rule) : [rule]));
      mildPolicies.set(key, createPolicy({ ...settings, rules }));
    }

    const judge = (policy: Policy, script?: string) =>
      policy.judge({ findings: [{ ...finding, script }], command: '', scripts: [] }, { agentId })[0]!;
    const { decision, basis, rule, groups } = judge(strict);
    return {
      decision,
      basis,
      rule,
      groups,
      mildest: judge(mildPolicies.get(key)!, operation.source?.file && SOME_SCRIPT).decision,
    };
  }

  return (operation, agentId) => {
    const key = JSON.stringify([operation, agentId]);
    const replayed = cache.get(key) ?? replay(operation, agentId);
    cache.set(key, replayed);
    return replayed;
  };
}

// A record has no flags, but it has the redacted call, which can be read again as if on a machine that is out of reach.
function rebuild(recorded: RecordedOperation, options: ClassifyOptions): { finding: Finding; hasGaps: boolean } {
  const { decision, rule, ...operation } = recorded;
  const { cli, service, action, effect, command, reason, why = verbatim(reason) } = operation;
  const reread = classify({ kind: 'shell', command, elsewhere: true }, options).findings.find(
    ({ operation: other }) => other.cli === cli && other.service === service && other.action === action,
  );
  const flags = (reread?.flags ?? []).map(([name, value]) => [name, toKnown(value)] as const);
  const operands = (reread?.operands ?? []).map((value) => toKnown(value));
  const isUnnamed = (name: string) => toKnown(name) === undefined || (effect === 'unknown' && !reread);
  const finding: Finding = {
    operation: { ...operation, why },
    aliases: reread?.aliases ?? [],
    hasListFlags: reread?.hasListFlags,
    exposesSignIn: reread?.exposesSignIn,
    flags,
    operands,
    uncertain: {
      service: reread?.uncertain.service || isUnnamed(service),
      action: reread?.uncertain.action || isUnnamed(action),
      flags: !reread,
      ...Object.fromEntries(listScope(operation).map(([key, value]) => [key, value?.includes(mask)])),
    },
    protection: rule === 'self-protection' && decision !== 'allow' ? decision : reread?.protection,
    needsSplit: rule === 'split',
  };
  return {
    finding,
    hasGaps: !reread || operands.includes(undefined) || flags.some(([, value]) => value === undefined),
  };
}

// In a record, a word that the shell left open looks just like text with a `$` in it.
function toKnown(value: string | undefined): string | undefined {
  return value?.includes(mask) || /[$`]/.test(value ?? '') ? undefined : value;
}
