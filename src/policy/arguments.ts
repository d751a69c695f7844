import type { Finding } from '../classify/types.ts';
import { type Fit, weakest } from '../grammar/match.ts';
import { anyArgument, listGlobs } from '../settings/patterns.ts';
import type { Rule } from '../settings/rules.ts';
import { matchesAny } from '../text/glob.ts';
import { climbs } from './names.ts';

/** Tests a rule's `arguments`, all of whose keys must hold. */
export function createArgumentTest(rule: Rule): (finding: Finding) => Fit {
  const keys = Object.entries(rule.arguments ?? {}).map(([key, values]) => ({
    names: listGlobs(key).map((name) => foldFlag(name)),
    globs: listGlobs(values).map((glob) => glob.toLowerCase()),
  }));
  // A word that is not known could supply any argument.
  return (finding) =>
    weakest(keys.map(({ names, globs }) => (finding.uncertain.flags ? 'maybe' : testKey(names, globs, finding))));
}

// One matching value is enough to stop a call. To let it through, all of them must match.
function testKey(names: string[], globs: string[], { flags, operands, operation, hasListFlags }: Finding): Fit {
  const isAny = names.includes(anyArgument);
  const named = flags.filter(([name]) => names.includes(foldFlag(name)));
  const values = [...named.map(([, value]) => value), ...(isAny || (hasListFlags && named.length > 0) ? operands : [])];
  const fits = values.map((value) => testValue(value, globs));
  if (fits.length > 0 && fits.every((fit) => fit === 'yes')) {
    return 'yes';
  }

  // The agent is free to put any text in a flag such as `--Description`, so under `*` flags can only stop a call.
  const others = isAny
    ? [...flags.map(([, value]) => value), ...operation.targets, ...operation.action.split('/').slice(1)]
    : [];
  return fits.some((fit) => fit !== 'no') || others.some((value) => testValue(value, globs) !== 'no') ? 'maybe' : 'no';
}

function testValue(value: string | undefined, globs: string[]): Fit {
  if (value === undefined || climbs(value)) {
    return globs.includes('*') ? 'yes' : 'maybe';
  }

  const folded = value.toLowerCase();
  const items = (/[,"]/.test(folded) && folded.match(/[^\s,"[\]{}]+/g)) || [folded];
  const met = items.filter((item) => matchesAny(item, globs)).length;
  return met === items.length ? 'yes' : met > 0 || matchesAny(folded, globs) ? 'maybe' : 'no';
}

/** One form for a flag and the items of its list: `--InstanceId.1` and `instance-id`. */
function foldFlag(name: string): string {
  return name.toLowerCase().replaceAll(/[-_]|\.\d+/g, '');
}
