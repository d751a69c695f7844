import type { Finding } from '../classify/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Fit } from '../grammar/match.ts';
import { foldAction, foldName } from '../grammar/names.ts';
import { listGlobs, parseMatch, resolveClis } from '../settings/patterns.ts';
import type { Rule } from '../settings/rules.ts';
import { matchesGlob } from '../text/glob.ts';

/** A service and an action, in the one form that all their spellings share. */
type Name = [service: string, action: string];

type Names = {
  own: Name;
  aliases: Name[];
  isActionKnown: boolean;
  /** Neither word is known for sure. `own` has what was glimpsed, if anything. */
  isUnnamed: boolean;
};

/** `blind` is a `maybe` that rests on nothing but the operation having no name. */
type NameFit = Fit | 'blind';

const fitsByStrength: NameFit[] = ['yes', 'maybe', 'blind'];

/** Tests a rule's `match`, which is a CLI and a path of words of any length, and covers all below that path. */
export function createNameTest(rule: Rule, clouds: readonly Grammar[]): (finding: Finding, names: Names) => NameFit {
  const patterns = listGlobs(rule.match).map((match) => {
    const { cli, words } = parseMatch(match);
    const grammars = resolveClis(cli, clouds);
    const [service = '*', ...action] = words;
    // A service may go by the name of a program of its own.
    const services = [
      service,
      ...(grammars
        .flatMap(({ sameServices = [] }) => sameServices)
        .find((same) => same.includes(service.toLowerCase())) ?? []),
    ];
    return {
      clis: grammars.length > 0 ? grammars.map((grammar) => grammar.cli) : [cli],
      isAboutClouds: grammars.length > 0,
      services: [...new Set(services)].map((name) => foldName(name)),
      action: foldAction(action.join(' ') || '*').toLowerCase(),
    };
  });

  return (finding, names) => {
    const { cli } = finding.operation;
    let best: NameFit = 'no';
    for (const pattern of patterns) {
      // Code that cannot be read could make any cloud call.
      const fit = pattern.clis.includes(cli)
        ? cli === 'shell'
          ? 'yes'
          : testPattern(pattern, finding, names)
        : cli === 'shell' && pattern.isAboutClouds
          ? testUnreadable(pattern, rule)
          : 'no';
      if (fit !== 'no' && (best === 'no' || fitsByStrength.indexOf(fit) < fitsByStrength.indexOf(best))) {
        best = fit;
      }
    }

    return best;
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

type Pattern = { services: string[]; action: string };

function testPattern(pattern: Pattern, { operation, uncertain }: Finding, names: Names): NameFit {
  const { own, aliases, isActionKnown, isUnnamed } = names;
  const hasService = (service: string) => pattern.services.some((glob) => matchesGlob(service, glob));
  const service = pattern.services[0] === '*' ? 'yes' : uncertain.service ? 'maybe' : hasService(own[0]) ? 'yes' : 'no';
  // `GET /clusters/$ID` is no delete, whatever the variable holds.
  const isOtherMethod =
    operation.effect === 'read' && own[1].startsWith('get ') && !/^(?:[*?]|get)/.test(pattern.action);
  const action =
    pattern.action === '*' ? 'yes' : isActionKnown ? testAction(own[1], pattern) : isOtherMethod ? 'no' : 'maybe';
  if (service === 'yes' && action === 'yes') {
    return 'yes';
  }

  if (service !== 'no' && action !== 'no') {
    const isGlimpsed =
      (pattern.action !== '*' && testAction(own[1], pattern) !== 'no') ||
      (pattern.services[0] !== '*' && hasService(own[0]) && (pattern.action === '*' || !/^[a-z]/.test(own[1])));
    return isUnnamed && !isGlimpsed ? 'blind' : 'maybe';
  }

  return aliases.some(
    ([first, rest]) => (first === own[0] ? service !== 'no' : hasService(first)) && testAction(rest, pattern) !== 'no',
  )
    ? 'maybe'
    : 'no';
}

// A command covers its subcommands, and a method all its paths. To tighten, a `*` for the service may also stand for
// the groups between it and the verb.
function testAction(action: string, { services, action: glob }: Pattern): Fit {
  const covers = (path: string) =>
    matchesGlob(action, path) || (action.includes(' ') && matchesGlob(action, `${path} *`));
  return covers(glob)
    ? 'yes'
    : services[0] === '*' && !action.includes('/') && action.includes(' ') && covers(`* ${glob}`)
      ? 'maybe'
      : 'no';
}

function testUnreadable({ services, action }: Pattern, { script }: Rule): NameFit {
  return services[0] !== '*' || action !== '*' ? 'blind' : script ? 'yes' : 'maybe';
}
