import type { Rule } from '../../settings/rules.ts';
import type { Change, findChanges } from './changes.ts';
import type { Observed } from './observed.ts';
import type { LeftOut, Suggestion } from './rules.ts';
import type { Words } from './words.ts';

const MAX_LINES = 30;
const MAX_TARGETS = 3;

export type Suggested = { suggestions: Suggestion[]; leftOut: LeftOut; observed: Observed[] };

/** The lines of a settings file, with all else as its comments. */
export function formatSuggestions(
  { suggestions, leftOut, observed }: Suggested,
  options: { min: number; hasObserved: boolean },
  words: Words,
): string[] {
  const observedLines = limit(observed, words, ({ count, outcome, operation, effect }) => {
    return `${pad(count)}  ${words.outcomes[outcome]}  ${effect ? words.aside(operation, words.effects[effect]) : operation}`;
  });
  const notes = [
    suggestions.length > 0 ? words.intro : words.none(options.min),
    ...(['refused', 'unclear'] as const).flatMap((why) => (leftOut[why] > 0 ? words.leftOutAs[why](leftOut[why]) : [])),
    ...(observed.length > 0
      ? ['', words.observeTitle, ...observedLines, ...(options.hasObserved ? [] : [words.observeHint])]
      : []),
  ];
  const rules = suggestions.flatMap((suggestion, index) => [
    `    // ${describeCounts(suggestion, words)}`,
    `    ${formatRule(suggestion.rule)}${index < suggestions.length - 1 ? ',' : ''}`,
  ]);
  return [
    ...notes.map((note) => `// ${note}`.trim()),
    ...(rules.length > 0 ? ['{', '  "rules": [', ...rules, '  ]', '}'] : ['{}']),
  ];
}

export function formatChanges(
  { total, changed, open }: ReturnType<typeof findChanges>,
  file: string,
  words: Words,
): string[] {
  const describe = ({ count, before, after, operation, rule, groups = [], records }: Change) => {
    const step = `${words.decisions[before]} → ${after.map((decision) => words.decisions[decision]).join(words.or)}`;
    const cause = [rule, ...groups.map(({ name, approvals }) => words.group(name, approvals))].join(words.pause);
    const numbers = records.map((sequence) => `#${sequence}`).join(' ') + (count > records.length ? ' …' : '');
    return `${pad(count)}  ${step}  ${after.length > 1 ? operation : words.aside(operation, cause)}  ${numbers}`;
  };

  return [
    words.changed(sum(changed), total, file),
    ...limit(changed, words, describe),
    ...(open.length > 0 ? ['', words.open(sum(open)), ...limit(open, words, describe)] : []),
    '',
    words.caveat,
  ];
}

function describeCounts({ approved, observed, targets }: Suggestion, words: Words): string {
  const shown = targets.slice(0, MAX_TARGETS).join(' ') + (targets.length > MAX_TARGETS ? ' …' : '');
  return [
    approved > 0 && words.approved(approved),
    observed > 0 && words.observed(observed),
    shown && words.targets(shown),
  ]
    .filter(Boolean)
    .join(words.pause);
}

function formatRule(rule: Rule): string {
  return JSON.stringify(rule, undefined, 1).replaceAll(/\n ?/g, ' ');
}

function limit<Item>(items: Item[], words: Words, describe: (item: Item) => string): string[] {
  const hidden = items.length - MAX_LINES;
  return [
    ...items.slice(0, MAX_LINES).map((item) => describe(item)),
    ...(hidden > 0 ? [`${pad('')}  ${words.more(hidden)}`] : []),
  ];
}

function pad(count: number | string): string {
  return String(count).padStart(6);
}

function sum(changes: Change[]): number {
  return changes.reduce((total, { count }) => total + count, 0);
}
