import { aliyun } from '../../grammar/data.ts';
import { listNames } from '../../grammar/names.ts';
import type { Rule } from '../../settings/rules.ts';
import { findNearest } from '../../text/nearest.ts';
import {
  anyArgument,
  cloudClis,
  listGlobs,
  localClis,
  maximumAlternatives,
  parseMatch,
  resolveClis,
  toList,
} from './patterns.ts';

const commonVerb = /^(?:create|delete|describe|get|list|modify|release|remove|start|stop|update)(?:[*A-Z-]|$)/;
const regularExpression = /\.[*+]|[|\\]|^\^|\$$|\[\w-\w/;

/** Why a rule can never take effect, if so. Its author would otherwise rely on a protection that is not there. */
export function findRuleFault(rule: Rule): string | undefined {
  const values = [rule.match, rule.profile, rule.region, rule.agent, ...Object.values(rule.arguments ?? {})];
  if (values.flat().some((glob) => glob?.includes('{') && listGlobs(glob).length > maximumAlternatives)) {
    return `its braces give more than ${maximumAlternatives} alternatives`;
  }

  if (rule.decision === 'allow' && toList(rule.effect ?? []).includes('unknown')) {
    return 'no rule can allow an unknown operation. Remove "unknown" from its effect';
  }

  // This message does not quote the rule, since a flag's value may be a secret.
  if (toList(rule.match).some((match) => /\s-/.test(match))) {
    return 'a flag is not part of the name. Put it under "arguments"';
  }

  if (listGlobs(Object.values(rule.arguments ?? {}).flat()).some((glob) => glob.startsWith('^'))) {
    return 'values under "arguments" are globs, not regular expressions';
  }

  const [fault] = [
    ...listGlobs(rule.match).flatMap(
      (match) => findMatchFault(match, rule)?.replace(/^/, () => `in "${match}", `) ?? [],
    ),
    ...(['profile', 'region', 'agent'] as const).flatMap(
      (key) => findValueFault(key, listGlobs(rule[key] ?? [])) ?? [],
    ),
    ...listGlobs(Object.keys(rule.arguments ?? {})).flatMap((name) => findFlagFault(name) ?? []),
  ];
  return fault;
}

function findMatchFault(match: string, rule: Rule): string | undefined {
  const { cli, service, action } = parseMatch(match);
  if (resolveClis(cli).length === 0) {
    const known = [...cloudClis, ...localClis];
    const nearest = findNearest(cli, known);
    return `the first word must be the CLI. ${nearest ? `Did you mean "${nearest}"?` : `Expected one of ${known.join(', ')} or *`}`;
  }

  if (localClis.includes(cli) && (rule.decision === 'allow' || (rule.profile ?? rule.region) !== undefined)) {
    return `a rule for ${cli} can only ask or deny, and has no profile or region`;
  }

  if (!/^[\w*?-]+$/.test(service) || !/^[\w*? -]+(?:(?<=[ *])\/\S*)?$/.test(action) || regularExpression.test(action)) {
    return 'expected "CLI service action" or "CLI service METHOD /path", with only *, ? and {a,b} as wildcards. Put targets under "arguments"';
  }

  if (
    action === '*' &&
    commonVerb.test(service.charAt(0).toLowerCase() + service.slice(1)) &&
    !listNames(aliyun.builtIns).includes(service)
  ) {
    return `the second word must be the service. Did you mean "${cli} * ${service}"?`;
  }

  // Only subcommands, which are in lower case, and REST calls have a further word.
  if (/^(?!DELETE |GET |HEAD |PATCH |POST |PUT )[A-Z]\S* (?!\/)/.test(action)) {
    return 'there are too many words. Put targets under "arguments", and several actions in a list';
  }

  return undefined;
}

function findValueFault(key: string, globs: string[]): string | undefined {
  const faulty = globs.find(
    (glob) => regularExpression.test(glob) || /^!|[,{}]/.test(glob) || (key !== 'profile' && /\s/.test(glob)),
  );
  return (
    faulty &&
    `its ${key} "${faulty}" is not one name or glob. Use a list for several, and only *, ? and {a,b} as wildcards`
  );
}

function findFlagFault(name: string): string | undefined {
  if (/^(?:--)?profile$/.test(name)) {
    return 'a profile is often not given as an argument. Use the "profile" key';
  }

  // What follows the name may be a secret.
  return name === anyArgument || /^[\w.-]+$/.test(name)
    ? undefined
    : 'each key under "arguments" must be the name of a flag, or "*"';
}
