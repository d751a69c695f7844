import type { Machine } from '../machine/machine.ts';
import type { Invocation, Word } from '../shell/types.ts';
import { matchesAny } from '../text/glob.ts';
import { listNames } from '../text/lists.ts';
import type { Flag } from './arguments.ts';
import { type Draft, raise } from './draft.ts';
import { checkEndpoint, type Hosts } from './endpoint.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { createGlobTest, matchWord } from './match.ts';
import { because } from './reasons.ts';
import { selectVariables } from './variables.ts';
import { knownWord } from './words.ts';

type Row = {
  /** Lower-case globs for variables, and for flags with their dashes. */
  names: readonly string[];
  /** `endpoint`, `debug`, `code`, or `proxy` and `trust`, which only together let a third party read a request. */
  sets: string;
  /** The values that do no harm. */
  unless?: readonly string[];
};

type SteeredGrammar = Grammar & { own: { hosts: Hosts; steering: readonly Row[] } };

const everywhere: Row[] = [
  { names: ['http_proxy https_proxy all_proxy'], sets: 'proxy' },
  { names: ['requests_ca_bundle curl_ca_bundle ssl_cert_file ssl_cert_dir'], sets: 'trust' },
];

const tablesOf = perGrammar(({ own }: SteeredGrammar) => {
  const rows = [...own.steering, ...everywhere];
  const steers = createGlobTest(rows.flatMap(({ names }) => listNames(names)));
  return { rows, steers, variables: selectVariables((name) => steers(name.toLowerCase())) };
});

/**
 * Takes account of the flags and variables that have a CLI do more than its words say. Inherited variables are the
 * user's own set-up, so only those that the command sets count.
 */
export function checkSteering(
  draft: Draft,
  flags: readonly Flag[],
  grammar: SteeredGrammar,
  { env, elsewhere }: Invocation,
  machine: Machine,
): void {
  const { rows, steers, variables } = tablesOf(grammar);
  const { hosts } = grammar.own;
  const given = flags
    .filter(({ name }) => steers(`--${name.toLowerCase()}`))
    .map(({ name, value = knownWord('true') }) => ({ name: `--${name}`, value }));
  const found = new Set<string>();
  for (const { name, value } of given.concat(variables(env, draft))) {
    const { sets, unless = [] } = rows.find(({ names }) => matchesAny(name.toLowerCase(), listNames(names)))!;
    const isInherited = value.value !== undefined && value.value === machine.inheritedEnv[name];
    // An empty value switches most settings off, but may send a log to the output.
    const isEmpty = value.value === '' && sets !== 'debug';
    if (!isInherited && !isEmpty && matchWord(value, unless) !== 'yes') {
      // Each raise adds a sentence, so a flag that is given a thousand times must count once.
      if (!found.has(sets) || (sets === 'endpoint' && !draft.uncertain.service)) {
        apply(draft, sets, name, value, hosts);
      }

      found.add(sets);
    }
  }

  if (found.has('proxy') && found.has('trust')) {
    raise(draft, 'secret', because('open-proxy'));
  }

  // The home holds the aliases and plugins.
  const home = env.get('HOME');
  if (home && !elsewhere && home.value !== machine.home) {
    apply(draft, 'code', 'HOME', home, hosts);
  }
}

function apply(draft: Draft, sets: string, name: string, value: Word, hosts: Hosts): void {
  if (sets === 'endpoint') {
    checkEndpoint(draft, value, hosts);
  } else if (sets === 'debug') {
    raise(draft, 'secret', because('debug', { name }));
  } else if (sets === 'code') {
    raise(draft, 'unknown', because('steered', { name }));
  }
}
