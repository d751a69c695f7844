import type { Effect } from '../model/risk.ts';
import { effectNames, type Rule } from '../settings/rules.ts';
import type { Settings } from '../settings/schema.ts';
import { escapeInvisible } from '../text/escape.ts';
import { strictest } from '../model/risk.ts';
import { GlobIndex } from '../policy/rules/globs.ts';
import { cloudClis, listGlobs, parseMatch, resolveClis, toList } from '../policy/rules/patterns.ts';
import type { Decision } from '../model/risk.ts';

const shownRules = 8;
const subjects: Record<Effect, string> = {
  read: 'reads',
  write: 'changes',
  destructive: 'deletions',
  secret: 'calls that reveal credentials',
  unknown: 'calls that cannot be read from the command',
};
const outcomes: Record<Decision, string> = {
  allow: 'Runs freely',
  ask: 'Waits for a person to approve',
  deny: 'Refused',
};

/** A few lines that tell an agent its own policy. They change only with the settings, so prompt caches stay warm. */
export function describePolicy(settings: Settings, agentId: string | undefined): string {
  if (!settings.enabled) {
    return '';
  }

  const rules = settings.rules.filter((rule) => concernsAgent(rule, agentId));
  const blanketRules = rules.filter(isBlanket);
  const exceptions = rules.filter((rule) => !isBlanket(rule));
  const usual = (['allow', 'ask', 'deny'] as const).flatMap((decision) => {
    const effects = effectNames.filter((effect) => decideEffect(effect, blanketRules, settings) === decision);
    return effects.length === 0
      ? []
      : `- ${outcomes[decision]}: ${effects.map((effect) => subjects[effect]).join(', ')}.`;
  });
  return [
    `Cloud commands (${cloudClis.join(', ')}) are checked before they run.`,
    ...usual,
    ...(exceptions.length === 0 ? [] : ['Rules for particular operations come first, and the strictest match wins:']),
    ...exceptions.slice(0, shownRules).map(describeRule),
    ...(exceptions.length > shownRules ? [`- And ${exceptions.length - shownRules} more.`] : []),
    ...(settings.hitl.mode === 'off'
      ? []
      : ["Alibaba Cloud's own rules may clear a change, or hold or refuse any call."]),
    ...((settings.simplaix ?? settings.cerone) ? ["The operator's policy service may hold or refuse any call."] : []),
    'Write each call out literally, with its product and action as plain words, not built by variables or other code.',
    'If a call is waiting for approval, do not change it or send it another way: you will be told the outcome.',
    'Never work round a refusal with another tool, SDK, script or spelling, and never approve your own request. Tell the user.',
  ].join('\n');
}

function concernsAgent({ agent = '*', decision }: Rule, agentId: string | undefined): boolean {
  const index = new GlobIndex();
  listGlobs(agent).forEach((glob) => index.add(glob, 1n));
  return agentId === undefined ? decision !== 'allow' || index.matchAnything() !== 0n : index.match(agentId) !== 0n;
}

// Such a rule depends on the effect alone, so it changes what is usual.
function isBlanket(rule: Rule): boolean {
  const coversEverything = listGlobs(rule.match)
    .map(parseMatch)
    .some(
      ({ cli, service, action }) =>
        service + action === '**' && cloudClis.every((name) => resolveClis(cli).includes(name)),
    );
  return coversEverything && (rule.profile ?? rule.region ?? rule.arguments) === undefined;
}

function decideEffect(effect: Effect, rules: Rule[], { effects }: Settings): Decision {
  const matching = rules
    .filter((rule) => toList(rule.effect ?? effect).includes(effect))
    .map(({ decision }) => decision);
  if (effect !== 'unknown') {
    return matching.length === 0 ? effects[effect] : strictest(matching);
  }

  // No rule allows an unknown call, and any other may apply to it.
  const isReplaced = matching.some((decision) => decision !== 'allow');
  return strictest([isReplaced ? 'ask' : effects.unknown, ...rules.map(({ decision }) => decision)]);
}

// Argument values are left out, as a rule may name one that the agent should not learn.
function describeRule(rule: Rule): string {
  const limits = (['effect', 'profile', 'region'] as const).flatMap((key) =>
    rule[key] === undefined ? [] : `${key} ${toList(rule[key]).join(' or ')}`,
  );
  if (rule.arguments !== undefined) {
    limits.push('with certain arguments');
  }

  const scope = limits.length === 0 ? '' : ` (${limits.join(', ')})`;
  return escapeInvisible(
    `- ${outcomes[rule.decision]}: ${toList(rule.match).join(', ')}${scope}. ${rule.reason ?? ''}`.trim(),
  );
}
