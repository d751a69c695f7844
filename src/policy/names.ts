import type { Finding } from '../classify/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Fit } from '../grammar/match.ts';
import { foldAction, foldName } from '../grammar/names.ts';
import { listGlobs, parseMatch, resolveClis } from '../settings/patterns.ts';
import type { Rule } from '../settings/rules.ts';
import { matchesAny, matchesGlob } from '../text/glob.ts';

/** A service and an action, in the one form that all their spellings share. */
type Name = [service: string, action: string];

type Names = {
  own: Name;
  aliases: Name[];
  isActionKnown: boolean;
  /** Neither word is known for sure. `own` has what was glimpsed, if anything. */
  isUnnamed: boolean;
};

/** One glob of a rule's `match`. The first of `services` is the one that it gives. */
type Pattern = { clis: string[]; isAboutClouds: boolean; services: string[]; action: string };

/** `blind` is a `maybe` that rests on nothing but the operation having no name. */
type NameFit = Fit | 'blind';

const fitsByStrength: NameFit[] = ['yes', 'maybe', 'blind'];

/** Tests a rule's `match`, which is a CLI and a path of words of any length, and covers all below that path. */
export function createNameTest(rule: Rule, clouds: readonly Grammar[]): (finding: Finding, names: Names) => NameFit {
  const patterns = listGlobs(rule.match).map((match) => toPattern(match, clouds));
  return (finding, names) => {
    const fits = patterns.map((pattern) => testCli(pattern, rule, finding, names));
    return fitsByStrength.find((fit) => fits.includes(fit)) ?? 'no';
  };
}

export function foldNames({ operation: { service, action }, aliases, uncertain }: Finding): Names {
  return {
    own: fold(service, action),
    aliases: aliases.map((alias) => fold(alias.split(' ', 1)[0]!, alias.replace(/^\S* ?/, ''))),
    isActionKnown: !uncertain.action && !climbs(action),
    isUnnamed: uncertain.service === true && uncertain.action === true,
  };
}

function fold(first: string, rest: string): Name {
  return [foldName(first), foldAction(rest).toLowerCase()];
}

/** Whether a path has a `..` step, by which it could leave the folder or resource that a glob describes. */
export function climbs(text: string): boolean {
  return /(?:^|[\\/])(?:\.|%2e){2}(?:$|[\\/])/i.test(text);
}

function toPattern(match: string, clouds: readonly Grammar[]): Pattern {
  const { cli, words } = parseMatch(match);
  const grammars = resolveClis(cli, clouds);
  const [service = '*', ...action] = words;
  // A service may go by the name of a program of its own.
  const others = grammars
    .flatMap(({ sameServices = [] }) => sameServices)
    .find((same) => same.includes(service.toLowerCase()));
  return {
    clis: grammars.length > 0 ? grammars.map((grammar) => grammar.cli) : [cli],
    isAboutClouds: grammars.length > 0,
    services: [service, ...(others ?? [])].map((name) => foldName(name)),
    action: foldAction(action.join(' ') || '*').toLowerCase(),
  };
}

function testCli(pattern: Pattern, rule: Rule, finding: Finding, names: Names): NameFit {
  const { cli } = finding.operation;
  if (pattern.clis.includes(cli)) {
    return cli === 'shell' ? 'yes' : testPattern(pattern, finding, names);
  }

  // Code that cannot be read could make any cloud call.
  return cli === 'shell' && pattern.isAboutClouds ? testUnreadable(pattern, rule) : 'no';
}

function testPattern(pattern: Pattern, { operation, uncertain }: Finding, names: Names): NameFit {
  const { own, aliases, isUnnamed } = names;
  const hasService = (service: string) => matchesAny(service, pattern.services);
  const service = pattern.services[0] === '*' ? 'yes' : uncertain.service ? 'maybe' : hasService(own[0]) ? 'yes' : 'no';
  const action = testOwnAction(pattern, names, operation.effect === 'read');
  if (service === 'yes' && action === 'yes') {
    return 'yes';
  }

  if (service !== 'no' && action !== 'no') {
    const isGlimpsed =
      (pattern.action !== '*' && testAction(own[1], pattern) !== 'no') ||
      (pattern.services[0] !== '*' && hasService(own[0]) && (pattern.action === '*' || !/^[a-z]/.test(own[1])));
    return isUnnamed && !isGlimpsed ? 'blind' : 'maybe';
  }

  const isAlias = aliases.some(
    ([first, rest]) => (first === own[0] ? service !== 'no' : hasService(first)) && testAction(rest, pattern) !== 'no',
  );
  return isAlias ? 'maybe' : 'no';
}

function testOwnAction(pattern: Pattern, { own: [, action], isActionKnown }: Names, isRead: boolean): Fit {
  if (pattern.action === '*') {
    return 'yes';
  }

  if (isActionKnown) {
    return testAction(action, pattern);
  }

  // `GET /clusters/$ID` is no delete, whatever the variable holds.
  return isRead && action.startsWith('get ') && !/^(?:[*?]|get)/.test(pattern.action) ? 'no' : 'maybe';
}

// A command covers its subcommands, and a method all its paths. To tighten, a `*` for the service may also stand for
// the groups between it and the verb.
function testAction(action: string, { services, action: glob }: Pattern): Fit {
  const covers = (path: string) =>
    matchesGlob(action, path) || (action.includes(' ') && matchesGlob(action, `${path} *`));
  if (covers(glob)) {
    return 'yes';
  }

  const hasGroups = services[0] === '*' && !action.includes('/') && action.includes(' ');
  return hasGroups && covers(`* ${glob}`) ? 'maybe' : 'no';
}

function testUnreadable({ services, action }: Pattern, { script }: Rule): NameFit {
  return services[0] !== '*' || action !== '*' ? 'blind' : script ? 'yes' : 'maybe';
}
