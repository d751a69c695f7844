import { nameWithTargets } from '../model/operation.ts';
import { rankRulings } from '../policy/verdict.ts';
import type { Labels } from './labels.ts';
import { quote } from './quote.ts';
import { type About, summarise } from './summary.ts';

const MAX_TITLE = 80;
const MAX_DESCRIPTION = 512;
const MAX_DETAIL = 8000;

export type Card = {
  title: string;
  description: string;
  /** What the description had to cut or leave out. */
  detail?: string;
  severity: 'warning' | 'critical';
};

/** What is asked, as a host's approval card shows it. `notes` are lines that are kept whole at its end. */
export function toCard(about: About, words: Labels, notes: readonly string[] = []): Card {
  const operation = rankRulings(about.rulings)[0]?.finding.operation;
  const label = `${operation ? words.effects[operation.effect] : words.tool}${words.colon}`;
  const subject = operation ? nameWithTargets(operation) : about.toolName;
  const room = leaveSpare(MAX_DESCRIPTION) - notes.join('\n').length - 1;
  const { lines, isShortened } = summarise(about, words, room);
  const more = isShortened ? summarise(about, words, MAX_DETAIL).lines.filter((line) => !lines.includes(line)) : [];
  return {
    title: label + quote(subject, leaveSpare(MAX_TITLE) - label.length),
    description: [...lines, ...notes].join('\n'),
    detail: more.join('\n') || undefined,
    severity: operation?.effect === 'destructive' ? 'critical' : 'warning',
  };
}

// A host measures after its own redaction, which can lengthen a text, and it rejects what is too long.
function leaveSpare(limit: number): number {
  return Math.floor(limit * 0.94);
}
