import { nameOperation } from '../../model/operation.ts';
import type { Verdict } from '../../model/operation.ts';
import { say } from '../../model/reason.ts';
import { listScope } from '../../model/scope.ts';
import { labels } from '../../prompt/labels.ts';
import { decisionColours, type Paint } from '../style.ts';

type Row = [label: string, value: string | null | undefined];

/** The decision and its reason, then each operation with what is known of it. */
export function formatVerdict({ decision, reason, operations }: Verdict, paint: Paint): string {
  const headline = `${paint(['bold', decisionColours[decision]], decision.toUpperCase())}  ${paint('bold', reason)}`;
  return `${[headline, ...operations.map((operation) => formatOperation(operation, paint))].join('\n\n')}\n`;
}

function formatOperation(operation: Verdict['operations'][number], paint: Paint): string {
  const { decision, source } = operation;
  const rows: Row[] = [
    ['effect', `${operation.effect}: ${operation.reason}`],
    ['warning', operation.warnings.map((warning) => labels.en.warnings[warning]).join(', ')],
    ['target', operation.targets.join(', ')],
    ...listScope(operation).map(([key, value]): Row => [key, value ?? labels.en.unresolved]),
    ...(operation.details ?? []).map((detail): Row => ['detail', say(detail)]),
    ['call', operation.command],
    ['through', operation.via.join(' > ')],
    ['at', source && `${source.file ?? 'command'}:${source.line}:${source.column}`],
    ['decided by', operation.rule],
  ];
  return [
    `  ${paint(decisionColours[decision], decision.padEnd(5))}  ${paint('bold', nameOperation(operation))}`,
    ...rows.flatMap(([label, value]) =>
      value ? `         ${paint('dim', label.padEnd(10))}  ${paint(label === 'warning' ? 'red' : 'reset', value)}` : [],
    ),
  ].join('\n');
}
