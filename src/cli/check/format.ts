import { nameOperation, type Verdict } from '../../model/operation.ts';
import { explain, type Language, say } from '../../model/reason.ts';
import { listScope, type ScopeKey } from '../../model/scope.ts';
import { labels } from '../../prompt/labels.ts';
import { groupBy } from '../../text/group.ts';
import { decisionColours, type Paint } from '../style.ts';

type Row = [label: string, value: string | null | undefined];

const chinese: Record<string, string> = {
  effect: '影响',
  warning: '警告',
  target: '目标',
  detail: '详情',
  call: '调用',
  through: '经由',
  at: '位置',
  'decided by': '依据',
};

/** The decision and its reason, then each operation with what is known of it. */
export function formatVerdict(verdict: Verdict, paint: Paint, language: Language = 'en'): string {
  const { decision, operations } = verdict;
  const headline = `${paint(['bold', decisionColours[decision]], decision.toUpperCase())}  ${paint('bold', explain(verdict, language))}`;
  // A call with optional flags is found in several forms, which differ only in their words.
  const calls = groupBy(operations, (operation) => JSON.stringify({ ...operation, command: undefined }));
  const blocks = Array.from(calls.values(), (forms) => formatOperation(forms, paint, language));
  return `${[headline, ...blocks].join('\n\n')}\n`;
}

function formatOperation(forms: Verdict['operations'], paint: Paint, language: Language): string {
  const operation = forms[0]!;
  const words = labels[language];
  const { decision, source } = operation;
  const rows: Row[] = [
    ['effect', `${operation.effect}: ${explain(operation, language)}`],
    ['warning', operation.warnings.map((warning) => words.warnings[warning]).join(', ')],
    ['target', operation.targets.join(', ')],
    ...listScope(operation).map(([key, value]): Row => [key, value ?? words.unresolved]),
    ...(operation.details ?? []).map((detail): Row => ['detail', say(detail, language)]),
    ...forms.map(({ command }): Row => ['call', command]),
    ['through', operation.via.join(' > ')],
    ['at', source && `${source.file ?? 'command'}:${source.line}:${source.column}`],
    ['decided by', operation.rule],
  ];
  const name = (label: string) =>
    language === 'zh' ? (chinese[label] ?? words.scope[label as ScopeKey]).padEnd(5, '\u3000') : label.padEnd(10);
  return [
    `  ${paint(decisionColours[decision], decision.padEnd(5))}  ${paint('bold', nameOperation(operation))}`,
    ...rows.flatMap(([label, value]) =>
      value ? `         ${paint('dim', name(label))}  ${paint(label === 'warning' ? 'red' : 'reset', value)}` : [],
    ),
  ].join('\n');
}
