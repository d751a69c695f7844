import type { Grammar } from '../grammar/grammar.ts';
import type { Variables } from '../model/action.ts';
import { type Decision, decisions, type Effect, effects, strictest } from '../model/risk.ts';
import { scopeKeys } from '../model/scope.ts';
import { listInstalled } from '../providers/installed.ts';
import { listGlobs, parseMatch, resolveClis, toList } from '../settings/patterns.ts';
import { listProviders } from '../settings/programs.ts';
import type { Rule } from '../settings/rules.ts';
import type { Settings } from '../settings/schema.ts';
import { escapeInvisible } from '../text/escape.ts';
import { matchesAny } from '../text/glob.ts';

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

/** A few lines that tell an agent its own policy. They change only with the settings and the installed CLIs, so prompt caches stay warm. */
export function describePolicy(settings: Settings, agentId: string | undefined, env: Variables = process.env): string {
  if (!settings.enabled || settings.mode === 'observe') {
    return '';
  }

  const installed = listInstalled(listProviders(settings), env);
  const clouds = installed.map(({ grammar }) => grammar);
  const rules = settings.rules.filter((rule) => concernsAgent(rule, agentId));
  const blanketRules = rules.filter((rule) => isBlanket(rule, clouds));
  const exceptions = rules.filter((rule) => !blanketRules.includes(rule));
  const usual = decisions.flatMap((decision) => {
    const decided = effects.filter((effect) => decideEffect(effect, blanketRules, settings) === decision);
    return decided.length === 0
      ? []
      : `- ${outcomes[decision]}: ${decided.map((effect) => subjects[effect]).join(', ')}.`;
  });
  const programs = [...new Set(installed.map(({ program }) => program))].join(', ');

  return [
    `Cloud commands${programs && ` (${programs})`}, and cloud calls in scripts and tools, are checked before they run.`,
    ...usual,
    ...(exceptions.length === 0 ? [] : ['Rules for particular operations come first, and the strictest match wins:']),
    ...exceptions.slice(0, shownRules).map(describeRule),
    ...(exceptions.length > shownRules ? [`- And ${exceptions.length - shownRules} more.`] : []),
    "A cloud's own rules or the operator's policy service may also hold or refuse a call.",
    'Write each call out literally, with its service and action as plain words, not built by variables or other code.',
    'Make or edit a script in one call, and run it in the next.',
    'If a call is waiting for approval, do not change it or send it another way: you will be told the outcome.',
    'Never work round a refusal with another tool, SDK, script or spelling, and never approve your own request. Tell the user.',
  ].join('\n');
}

function concernsAgent({ agent = '*', decision }: Rule, agentId: string | undefined): boolean {
  const globs = listGlobs(agent).map((glob) => glob.toLowerCase());
  return agentId === undefined ? decision !== 'allow' || globs.includes('*') : matchesAny(agentId.toLowerCase(), globs);
}

// Such a rule depends on the effect alone, so it changes what is usual.
function isBlanket(rule: Rule, clouds: Grammar[]): boolean {
  const coversEverything = listGlobs(rule.match)
    .map(parseMatch)
    .some(
      ({ cli, words }) =>
        words.length === 0 && (cli === '*' || (clouds.length > 0 && resolveClis(cli, clouds).length === clouds.length)),
    );
  return coversEverything && !rule.arguments && !rule.script && !scopeKeys.some((key) => rule[key]);
}

function decideEffect(effect: Effect, rules: Rule[], settings: Settings): Decision {
  const matching = rules
    .filter((rule) => toList(rule.effect ?? effect).includes(effect))
    .map(({ decision }) => decision);
  if (effect !== 'unknown') {
    return matching.length === 0 ? settings.effects[effect] : strictest(matching);
  }

  // No such rule allows an unknown call, and any other may apply to it.
  const isReplaced = matching.some((decision) => decision !== 'allow');
  return strictest([isReplaced ? 'ask' : settings.effects.unknown, ...rules.map(({ decision }) => decision)]);
}

// Argument values are left out, as a rule may name one that the agent should not learn.
function describeRule(rule: Rule): string {
  const limits = [
    ...(['effect', ...scopeKeys] as const).flatMap((key) =>
      rule[key] ? `${key} ${toList(rule[key]).join(' or ')}` : [],
    ),
    ...(rule.arguments ? ['with certain arguments'] : []),
    ...(rule.script ? ['from a reviewed script'] : []),
  ];
  const scope = limits.length === 0 ? '' : ` (${limits.join(', ')})`;
  return escapeInvisible(
    `- ${outcomes[rule.decision]}: ${toList(rule.match).join(', ')}${scope}. ${rule.reason ?? ''}`.trim(),
  );
}
