import { nameWithTargets } from '../model/operation.ts';
import { quote } from './plain.ts';
import { findLead, type Request, summarise } from './summary.ts';
import type { Words } from './words.ts';

const MAX_TITLE = 80;
const MAX_DESCRIPTION = 512;
const MAX_DETAIL = 8000;

/** The host measures after its own redaction, which can lengthen a text, and it rejects what is too long. */
const SPARE = 0.06;

export type Card = {
  title: string;
  description: string;
  /** The longer account, when the description had to leave something out. */
  detail?: string;
  severity: 'warning' | 'critical';
};

/** The request as OpenClaw's approval card shows it. */
export function toCard(request: Request, words: Words): Card {
  const operation = findLead(request)?.finding.operation;
  const label = `${operation ? words.effects[operation.effect] : words.tool}${words.colon}`;
  const subject = operation ? nameWithTargets(operation) : request.toolName;
  const { lines, isShortened } = summarise(request, words, Math.floor(MAX_DESCRIPTION * (1 - SPARE)));
  return {
    title: label + quote(subject, Math.floor(MAX_TITLE * (1 - SPARE)) - label.length).text,
    description: lines.join('\n'),
    detail: isShortened ? summarise(request, words, MAX_DETAIL).lines.join('\n') : undefined,
    severity: operation?.effect === 'destructive' ? 'critical' : 'warning',
  };
}
