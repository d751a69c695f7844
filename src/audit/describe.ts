import type { Language } from '../model/reason.ts';
import type { Outcome, RecordedCall, RunState } from './types.ts';

type OutcomeWords = { outcomes: Record<Outcome, string>; runs: Record<RunState, string> };

export const outcomeWords: Record<Language, OutcomeWords> = {
  en: {
    outcomes: {
      allowed: 'Allowed',
      approved: 'Approved',
      rejected: 'Denied by a person',
      blocked: 'Denied by policy',
      expired: 'Expired',
      cancelled: 'Cancelled',
      waiting: 'Waiting',
      asked: 'Left to the host',
      'would-ask': 'Would have asked',
      'would-deny': 'Would have denied',
    },
    runs: { succeeded: 'Succeeded', failed: 'Failed', running: 'Running', 'not-run': 'Never ran' },
  },
  zh: {
    outcomes: {
      allowed: '已放行',
      approved: '已批准',
      rejected: '人工拒绝',
      blocked: '策略拒绝',
      expired: '已超时',
      cancelled: '已取消',
      waiting: '等待答复',
      asked: '交由宿主询问',
      'would-ask': '本应审批',
      'would-deny': '本应拒绝',
    },
    runs: { succeeded: '执行成功', failed: '执行失败', running: '执行中', 'not-run': '未执行' },
  },
};

/** As in `Approved · Failed`. */
export function describeOutcome({ outcome, run }: RecordedCall, language: Language): string {
  const { outcomes, runs } = outcomeWords[language];
  return [outcomes[outcome], run && runs[run]].filter(Boolean).join(' · ');
}
