import { collect, type Condition, type Entry, matchValue } from './conditions.ts';
import { GlobIndex, type RuleSet } from './globs.ts';
import { climbs, foldService } from './names.ts';
import { foldAction } from '../../grammar/names.ts';
import { cloudClis, resolveClis } from './patterns.ts';

/** The condition that a rule's `match` sets on the CLI, service and action. */
export function createOperationCondition(entries: readonly Entry[]): Condition {
  const { clis, services, actions } = indexNames(entries);
  const aboutClouds = cloudClis.reduce((rules, cli) => rules | (clis.get(cli) ?? 0n), 0n);
  const aboutGetRequests = collect(entries, (_, { action }) => /^(?:[*?]|get)/i.test(action));

  return ({ operation, aliases, uncertain }) => {
    const named = clis.get(operation.cli) ?? 0n;
    if (operation.cli === 'shell') {
      // Code that cannot be read could make any cloud call.
      return { certain: named, possible: named | aboutClouds };
    }

    const isActionKnown = !uncertain.action && !climbs(operation.action);
    const service = matchValue(services, uncertain.service ? undefined : foldService(operation.service));
    const action = matchValue(actions, isActionKnown ? foldAction(operation.action) : undefined);
    // `GET /clusters/$ID` is no delete, whatever the variable holds.
    const isGetRequest = !isActionKnown && operation.effect === 'read' && /^get /i.test(operation.action);
    let possible = service.possible & (isGetRequest ? aboutGetRequests : action.possible);
    for (const alias of aliases) {
      const space = alias.indexOf(' ');
      const aliasService = alias.slice(0, space);
      const forService =
        aliasService === operation.service ? service.possible : services.match(foldService(aliasService));
      possible |= forService & actions.match(foldAction(alias.slice(space + 1)));
    }

    return { certain: named & service.certain & action.certain, possible: named & possible };
  };
}

function indexNames(entries: readonly Entry[]) {
  const clis = new Map<string, RuleSet>();
  const services = new GlobIndex();
  const actions = new GlobIndex();
  for (const { pattern, bit } of entries) {
    resolveClis(pattern.cli).forEach((cli) => clis.set(cli, (clis.get(cli) ?? 0n) | bit));
    services.add(foldService(pattern.service), bit);
    actions.add(foldAction(pattern.action), bit);
    // A command covers its subcommands, and a method all its paths.
    if (!pattern.action.endsWith('*')) {
      actions.add(`${foldAction(pattern.action)} *`, bit);
    }
  }

  return { clis, services, actions };
}
