import type { Finding } from '../../classify/types.ts';
import { collect, type Condition, type Entry, type Matches } from './conditions.ts';
import { GlobIndex, type RuleSet } from './globs.ts';
import { climbs, foldFlag } from './names.ts';
import { anyArgument, listGlobs } from './patterns.ts';

/** Of the rules that name an argument: those that some value may meet, and those that some value may fail. */
type Tally = { met: RuleSet; seen: RuleSet; failed: RuleSet };

/** Every key under a rule's `arguments` must hold, so there is a condition for the rules' first keys, second keys, and so on. */
export function createArgumentConditions(entries: readonly Entry[]): Condition[] {
  const layers: Array<Map<string, GlobIndex>> = [];
  for (const { rule, bit } of entries) {
    for (const [depth, [key, globs]] of Object.entries(rule.arguments ?? {}).entries()) {
      const layer = (layers[depth] ??= new Map());
      for (const name of listGlobs(key).map(foldFlag)) {
        const index = layer.get(name) ?? new GlobIndex();
        layer.set(name, index);
        listGlobs(globs).forEach((glob) => index.add(glob, bit));
      }
    }
  }

  const all = collect(entries, () => true);
  return layers.map((layer, depth) => {
    const unconcerned = collect(entries, (rule) => Object.keys(rule.arguments ?? {}).length <= depth);
    return (finding) => {
      // A word that is not known could supply any argument.
      const { certain, possible } = finding.uncertain.flags
        ? { certain: 0n, possible: all }
        : matchArguments(layer, finding);
      return { certain: certain | unconcerned, possible: possible | unconcerned };
    };
  });
}

// One matching value is enough to stop a call. To let it through, all of them must match.
function matchArguments(layer: Map<string, GlobIndex>, { flags, operands, operation, api }: Finding): Matches {
  const tally: Tally = { met: 0n, seen: 0n, failed: 0n };
  const named = new Set<GlobIndex | undefined>();
  for (const [name, value] of flags) {
    // The CLI reads the value of `--Name-FILE` from that file.
    const isFromFile = name.endsWith('-FILE');
    const index = layer.get(foldFlag(isFromFile ? name.slice(0, -'-FILE'.length) : name));
    count(tally, index, isFromFile ? undefined : value);
    named.add(index);
  }

  // In a kebab-case call a flag may take several words, and all but the first look like operands.
  if (api?.documented === false) {
    named.forEach((index) => operands.forEach((operand) => count(tally, index, operand)));
  }

  const anywhere = layer.get(anyArgument);
  operands.forEach((operand) => count(tally, anywhere, operand));
  const certain = tally.seen & ~tally.failed;
  // The agent is free to put any text in a flag such as `--Description`, so under `*` flags can only stop a call.
  if (anywhere !== undefined) {
    flags.forEach(([name, value]) => count(tally, anywhere, name.endsWith('-FILE') ? undefined : value));
    [...operation.targets, ...operation.action.split('/').slice(1)].forEach((target) => count(tally, anywhere, target));
  }

  return { certain, possible: tally.met };
}

function count(tally: Tally, index: GlobIndex | undefined, value: string | undefined): void {
  if (index === undefined) {
    return;
  }

  tally.seen |= index.rules;
  if (value === undefined || climbs(value)) {
    tally.met |= index.rules;
    tally.failed |= index.rules & ~index.matchAnything();
    return;
  }

  const whole = index.match(value);
  tally.met |= whole;
  const items = /[,"]/.test(value) ? value.match(/[^\s,"[\]{}]+/g) : null;
  for (const rules of items?.map((item) => index.match(item)) ?? [whole]) {
    tally.met |= rules;
    tally.failed |= index.rules & ~rules;
  }
}
