import { parseCount, parseFilters } from '../../audit/filters.ts';
import { readCalls } from '../../audit/history.ts';
import type { Filters, RecordedCall } from '../../audit/types.ts';
import type { ClassifyOptions } from '../../classify/types.ts';
import { createClassifyOptions } from '../../hosts/setup.ts';
import type { Settings } from '../../settings/schema.ts';
import { escapeInvisible } from '../../text/escape.ts';
import { inLanguage } from '../audit/language.ts';
import { commonOptions, requireStore, resolveStore } from '../audit/options.ts';
import { chooseLanguage, type CliContext } from '../context.ts';
import { parseArguments, UsageError } from '../usage.ts';
import { findChanges } from './changes.ts';
import { formatChanges, formatSuggestions, type Suggested } from './format.ts';
import { countObserved } from './observed.ts';
import { createReplay } from './replay.ts';
import { proposeRules } from './rules.ts';
import { tallyChanges } from './tally.ts';
import { suggestWords } from './words.ts';

const DEFAULT_MIN = 3;

// A filter by outcome, person or target would hide the refusals that rule a suggestion out.
const options = {
  ...commonOptions,
  since: { type: 'string' },
  until: { type: 'string' },
  agent: { type: 'string' },
  min: { type: 'string' },
  observed: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

type Search = { directory: string; filters: Filters; settings: Settings; classifyOptions: ClassifyOptions };

/** `cloud-hitl suggest`. It reads the records and changes nothing. */
export async function runSuggest(argv: string[], context: CliContext): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  const files = values.config === undefined ? positionals : [values.config, ...positionals];
  const [file] = files;
  const settings = context.loadSettings(file);
  const words = suggestWords[chooseLanguage(settings, context)];
  if (values.help) {
    context.stdout.write(words.help);
    return 0;
  }

  if (files.length > 1) {
    throw new UsageError(words.oneFile(files.length));
  }

  const print = (json: object, lines: string[]) =>
    context.stdout.write(
      (values.json ? [JSON.stringify(json)] : lines).map((line) => `${escapeInvisible(line)}\n`).join(''),
    );
  return inLanguage(words.language, async () => {
    const filters = parseFilters(values);
    const wanted = { min: parseCount('min', values.min) ?? DEFAULT_MIN, hasObserved: values.observed === true };
    const directory = requireStore(resolveStore(values.store, context));
    const classifyOptions = createClassifyOptions(settings, context);
    if (file === undefined) {
      const suggested = suggest({ directory, filters, settings, classifyOptions }, wanted);
      print(suggested, formatSuggestions(suggested, wanted, words));
    } else {
      const changes = findChanges(readCalls(directory, filters), createReplay(settings, classifyOptions));
      print(changes, [
        ...formatChanges(changes, file, words),
        ...(settings.mode === 'observe' ? [words.wouldObserve] : []),
      ]);
    }

    return 0;
  });
}

function suggest(
  { directory, filters, settings, classifyOptions }: Search,
  { min, hasObserved }: { min: number; hasObserved: boolean },
): Suggested {
  const tallies = tallyChanges(readCalls(directory, { ...filters, effect: 'write' }));
  const counted = hasObserved ? tallies : tallies.map((tally) => ({ ...tally, observed: 0 }));

  function* readObserved(): Generator<RecordedCall> {
    yield* readCalls(directory, { ...filters, outcome: 'would-deny' });
    yield* readCalls(directory, { ...filters, outcome: 'would-ask' });
  }

  return { ...proposeRules(counted, min, settings, classifyOptions), observed: countObserved(readObserved()) };
}
