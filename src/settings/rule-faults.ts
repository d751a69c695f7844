import type { Grammar } from '../grammar/grammar.ts';
import { scopeKeys } from '../model/scope.ts';
import { matchesGlob } from '../text/glob.ts';
import { findNearest } from '../text/nearest.ts';
import type { Group } from './approvers.ts';
import { anyArgument, listGlobs, maximumAlternatives, parseMatch, resolveClis, toList } from './patterns.ts';
import type { Rule } from './rules.ts';

/** What rules can speak of. `hosts` are the names of the hosts' own CLIs. */
export type RuleSubjects = { clouds: readonly Grammar[]; hosts: readonly string[]; groups: Record<string, Group> };

const verbAndNoun = /^(?:create|delete|describe|get|list|modify|release|remove|start|stop|update)(?:[*A-Z-]|$)/;
const regularExpression = /\.[*+]|[|\\]|^\^|\$$|\[\w-\w/;

/** Why a rule can never take effect, if so. Its author would otherwise rely on a protection that is not there. */
export function findRuleFault(rule: Rule, subjects: RuleSubjects): string | undefined {
  const keys = [...scopeKeys, 'agent'] as const;
  const values = [rule.match, ...keys.map((key) => rule[key]), ...Object.values(rule.arguments ?? {})];
  if (values.flat().some((glob) => glob?.includes('{') && listGlobs(glob).length > maximumAlternatives)) {
    return `its braces give more than ${maximumAlternatives} alternatives`;
  }

  if (rule.decision === 'allow' && !rule.script && toList(rule.effect ?? []).includes('unknown')) {
    return 'only a rule for a trusted script can allow an unknown operation. Remove "unknown" from its effect';
  }

  // This message does not quote the rule, since a flag's value may be a secret.
  if (toList(rule.match).some((match) => /\s-/.test(match))) {
    return 'a flag is not part of the name. Put it under "arguments"';
  }

  if (listGlobs(Object.values(rule.arguments ?? {}).flat()).some((glob) => glob.startsWith('^'))) {
    return 'values under "arguments" are globs, not regular expressions';
  }

  return [
    ...listGlobs(rule.match).map((match) =>
      findMatchFault(match, rule, subjects)?.replace(/^/, () => `in "${match}", `),
    ),
    ...keys.map((key) => findValueFault(key, listGlobs(rule[key] ?? []))),
    ...listGlobs(Object.keys(rule.arguments ?? {})).map((name) => findFlagFault(name)),
    findGroupFault(rule, subjects.groups),
  ].find(Boolean);
}

function findMatchFault(match: string, rule: Rule, { clouds, hosts }: RuleSubjects): string | undefined {
  const { cli, words } = parseMatch(match);
  const locals = [...hosts, 'file', 'shell'];
  const grammars = resolveClis(cli, clouds);
  if (grammars.length === 0 && !locals.includes(cli)) {
    const known = [...new Set(clouds.map((grammar) => grammar.cli)), ...locals];
    const nearest = findNearest(cli, known);
    return `the first word must be the CLI. ${nearest ? `Did you mean "${nearest}"?` : `Expected one of ${known.join(', ')} or *`}`;
  }

  // Printing an inherited key is the one operation of these that does not touch the gate and can be told.
  const isAboutKeys = cli === 'shell' && toList(rule.effect ?? []).join() === 'secret';
  if (locals.includes(cli) && rule.decision === 'allow' && !isAboutKeys) {
    return `a rule for ${cli} can only ask or deny`;
  }

  // A rule for `*` needs only one CLI that has all of its keys.
  const keys = scopeKeys.filter((key) => rule[key] !== undefined);
  if (keys.length > 0 && !grammars.some(({ scope = [] }) => keys.every((key) => scope.includes(key)))) {
    return `no operation of ${cli} has ${keys.map((key) => `a ${key}`).join(' and ')}`.replace(
      'a account',
      'an account',
    );
  }

  const [service = '*', ...rest] = words;
  const action = rest.join(' ') || '*';
  if (
    !/^[\w*?.:-]+$/.test(service) ||
    !/^[\w*?.: -]+(?:(?<=[ *])\/\S*)?$/.test(action) ||
    regularExpression.test(words.join(' '))
  ) {
    return 'expected "CLI service action" or "CLI service METHOD /path", with only *, ? and {a,b} as wildcards. Put targets under "arguments"';
  }

  if (
    cli === 'file' &&
    !['read', 'write'].some((access) => matchesGlob('file', service) && matchesGlob(access, action))
  ) {
    return 'expected "file", "file file read" or "file file write"';
  }

  if (action === '*' && isMisplacedAction(service, grammars)) {
    return `the second word must be the service. Did you mean "${cli} * ${service}"?`;
  }

  // Only subcommands, which are in lower case, and REST calls have a further word.
  return /^(?!DELETE |GET |HEAD |PATCH |POST |PUT )[A-Z]\S* (?!\/)/.test(match.trim().split(/\s+/).slice(2).join(' '))
    ? 'there are too many words. Put targets under "arguments", and several actions in a list'
    : undefined;
}

// Some CLIs put the verb first, and others a service.
function isMisplacedAction(word: string, grammars: Grammar[]): boolean {
  return (
    grammars.length > 0 &&
    grammars.every(({ serviceFirst }) => serviceFirst) &&
    verbAndNoun.test(word.charAt(0).toLowerCase() + word.slice(1)) &&
    !word.startsWith('list-supported')
  );
}

function findValueFault(key: string, globs: string[]): string | undefined {
  const mayHaveSpace = ['profile', 'subscription', 'context'].includes(key);
  const faulty = globs.find(
    (glob) => regularExpression.test(glob) || /^!|[,{}]/.test(glob) || (!mayHaveSpace && /\s/.test(glob)),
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

function findGroupFault({ approvers, approvals, decision }: Rule, groups: RuleSubjects['groups']): string | undefined {
  if (approvers === undefined) {
    return approvals === undefined ? undefined : '"approvals" counts the people of a group. Name one under "approvers"';
  }

  if (decision !== 'ask') {
    return `only a rule that asks can name approvers, and this one says ${decision}`;
  }

  if (!Object.hasOwn(groups, approvers)) {
    const nearest = findNearest(approvers, Object.keys(groups));
    return `there is no group "${approvers}" under "approvers"${nearest ? `. Did you mean "${nearest}"?` : ''}`;
  }

  const size = new Set(groups[approvers]!.people.map((person) => person.toLowerCase())).size;
  return size < (approvals ?? 1)
    ? `it needs ${approvals} approvals, but the group "${approvers}" has only ${size}`
    : undefined;
}
