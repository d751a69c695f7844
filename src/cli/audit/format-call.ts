import { isMentioned } from '../../audit/calls/row.ts';
import { rankOperations } from '../../audit/record/rank.ts';
import { formatTime } from '../../audit/time.ts';
import type { Outcome, RecordedCall } from '../../audit/types.ts';
import { nameOperation, type Operation } from '../../model/operation.ts';
import { describeScope, listFacts } from '../../page/calls/describe.ts';
import type { Paint } from '../style.ts';
import type { Words } from './words.ts';

const MAX_OPERATIONS = 5;
const MAX_LINE_LENGTH = 300;
const LABEL_WIDTH = 10;

const COLOURS: Partial<Record<Outcome, 'green' | 'red'>> = {
  allowed: 'green',
  approved: 'green',
  rejected: 'red',
  blocked: 'red',
};

/** One call as a heading and labelled lines. Of its lesser operations, those that `search` found come first. */
export function formatCall(call: RecordedCall, search: string | undefined, words: Words, paint: Paint): string {
  const heading = [
    paint('bold', `#${call.sequence}`),
    paint('dim', formatTime(call.time)),
    paint(['bold', COLOURS[call.outcome] ?? 'yellow'], words.outcomes[call.outcome]),
    paint('dim', [...new Set([call.host, call.agentId, call.sessionKey])].filter(Boolean).join('  ')),
  ];
  const { command, operations } = call.verdict;
  const ranked = rankOperations(operations);
  const found = ranked.filter((operation, index) => index === 0 || isMentioned(operation, search ?? ''));
  const shown = [...new Set([...found, ...ranked])].slice(0, MAX_OPERATIONS);
  const facts = [
    command ? [words.command, command] : [words.tool, call.toolName],
    ...shown.map((operation) => [words.operation, describeOperation(operation, words)]),
    ...(operations.length > shown.length ? [['', words.moreOperations(operations.length - shown.length)]] : []),
    ...listFacts(call, words),
  ];
  const lines = facts.map(
    ([label = '', text = '']) => `  ${paint('dim', pad(label))} ${paint([], cut(text, words))}\n`,
  );
  return `${heading.join('  ')}\n${lines.join('')}`;
}

function describeOperation(operation: Operation, words: Words): string {
  const kinds = [words.effects[operation.effect], ...operation.warnings.map((warning) => words.warnings[warning])];
  const name = words.aside(nameOperation(operation), kinds.join(words.comma));
  return [name, operation.targets.join(' '), describeScope(operation, words)].filter(Boolean).join(' · ');
}

// A Chinese character takes two columns.
function pad(label: string): string {
  return label.padEnd(LABEL_WIDTH - (label.match(/\p{Script=Han}/gu)?.length ?? 0));
}

function cut(text: string, words: Words): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}${words.cut}` : text;
}
