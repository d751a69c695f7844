import type { Arguments } from '../../grammar/arguments.ts';
import { chooseScope, createDraft, type Draft } from '../../grammar/draft.ts';
import { findException } from '../../grammar/exceptions.ts';
import { flagValue } from '../../grammar/flags.ts';
import type { Grammar } from '../../grammar/grammar.ts';
import { assessName, startsWithVerb } from '../../grammar/lexicon.ts';
import { splitName } from '../../grammar/names.ts';
import { addNotices } from '../../grammar/notices.ts';
import type { Assessment } from '../../grammar/reasons.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Invocation } from '../../shell/types.ts';
import { unplaced } from '../invocation.ts';

/** Words that tools use for a read, and that mean more in the name of an API. */
const toolVerbs =
  /^(?:read|analyze|download|simulate|whoami|logs?|stats|details|status|schema|metrics|troubleshoot|definitions)$/;

/** The operation of a cloud server's tool, going by its name. The server has its own sign-in, so the scope is what the call says. */
export function draftNamed(
  grammar: Grammar,
  name: string[],
  input: Record<string, unknown>,
  via: readonly string[],
): [Draft, Invocation] {
  const operands = name.map(knownWord);
  const flags = Object.entries(input)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([key, value]) => ({
      name: key.replaceAll('_', '-'),
      value: knownWord(typeof value === 'string' ? value : JSON.stringify(value)),
      position: name.length,
    }));
  const parsed: Arguments = { operands, flags, open: false };
  const draft = createDraft(grammar.cli, parsed, { ...assess(grammar, name), length: name.length });
  for (const key of grammar.scope ?? []) {
    const spellings = flags
      .map((flag) => flag.name)
      .filter((each) => each.toLowerCase().replace(/-?(?:id|name)$/, '') === key);
    chooseScope(draft, key, flagValue(parsed, ...spellings), null);
  }

  addNotices(draft, parsed, grammar, { repeated: false });
  if (draft.targets.length === 0) {
    draft.targets = flags
      .filter((flag) => /(?:^|-)(?:names?|ids?|identifier)$/i.test(flag.name))
      .map(({ value }) => value);
  }

  const words = [...operands, ...flags.flatMap((flag) => [knownWord(`--${flag.name}`), flag.value])];
  return [draft, { ...unplaced, program: grammar.cli, arguments: words, via, source: { line: 1, column: 1 } }];
}

// The verb is the last word of a name in several parts. In one part it comes first, or after a noun, or last.
function assess(grammar: Grammar, [service = '', ...rest]: string[]): Assessment {
  const words = splitName(rest.length > 1 ? [rest.at(-1), ...rest.slice(0, -1)].join(' ') : (rest[0] ?? service));
  const isVerb = (word = '') => toolVerbs.test(word) || startsWithVerb(word, grammar);
  const at = [0, 1, words.length - 1].find((index) => isVerb(words[index])) ?? 0;
  const spoken = [toolVerbs.test(words[at] ?? '') ? 'get' : words[at], ...words.toSpliced(at, 1)].join(' ');
  return findException(grammar, service, rest.join(' ')) ?? assessName(spoken, { verbLast: at > 0, grammar });
}
