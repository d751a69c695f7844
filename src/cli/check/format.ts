import type { Warning } from '../../classify/types.ts';
import type { Verdict } from '../../policy/types.ts';
import { decisionColours, type Paint } from '../style.ts';

type Row = [label: string, value: string | undefined];

const warningTexts: Record<Warning, string> = {
  recursive: 'recursive',
  forced: 'forced',
  'many-targets': 'many targets',
  'open-to-internet': 'open to the internet',
  'public-acl': 'public access',
  administrator: 'administrator rights',
};

/** The decision and its reason, then each operation with what is known of it. */
export function formatVerdict({ decision, reason, operations }: Verdict, paint: Paint): string {
  const headline = `${paint(['bold', decisionColours[decision]], decision.toUpperCase())}  ${paint('bold', reason)}`;
  return `${[headline, ...operations.map((operation) => formatOperation(operation, paint))].join('\n\n')}\n`;
}

function formatOperation(operation: Verdict['operations'][number], paint: Paint): string {
  const { cli, service, action, decision, source } = operation;
  const rows: Row[] = [
    ['effect', `${operation.effect}: ${operation.reason}`],
    ['warning', operation.warnings.map((warning) => warningTexts[warning]).join(', ')],
    ['target', operation.targets.join(', ')],
    ['profile', operation.profile],
    ['region', operation.region],
    ['call', operation.command],
    ['through', operation.via.join(' > ')],
    ['at', source && `${source.file ?? 'command'}:${source.line}:${source.column}`],
    ['decided by', operation.rule],
  ];
  return [
    `  ${paint(decisionColours[decision], decision.padEnd(5))}  ${paint('bold', [cli, service, action].filter(Boolean).join(' '))}`,
    ...rows.flatMap(([label, value]) =>
      value ? `         ${paint('dim', label.padEnd(10))}  ${paint(label === 'warning' ? 'red' : 'reset', value)}` : [],
    ),
  ].join('\n');
}
