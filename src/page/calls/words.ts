import { outcomeWords } from '../../audit/describe.ts';
import type { ApprovalEvent } from '../../audit/types.ts';
import type { Language } from '../../model/reason.ts';
import type { Decision } from '../../model/risk.ts';
import { labels } from '../../prompt/labels.ts';

export type CallWords = typeof english;

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

const english = {
  ...labels.en,
  ...outcomeWords.en,
  decisions: { allow: 'allow', ask: 'ask', deny: 'deny' } satisfies Record<Decision, string>,
  endings: {
    approved: 'approved',
    rejected: 'denied',
    expired: 'expired',
    cancelled: 'cancelled',
    'bad-token': 'stopped by a token that was not valid',
    failed: 'could not be completed',
    restarted: 'ended by a restart',
  } satisfies Record<ApprovalEvent['outcome'], string>,
  answers: { allow: 'allow', ask: 'ask', deny: 'deny', pending: 'asks a person', failed: 'no answer' } as Record<
    string,
    string
  >,
  time: 'Time',
  outcome: 'Outcome',
  operation: 'Operation',
  scopeTitle: 'Scope',
  requester: 'Asked by',
  agent: 'Agent',
  host: 'Host',
  session: 'Chat session',
  reason: 'Reason',
  adviser: 'Adviser',
  approval: 'Approval',
  result: 'Result',
  requestId: 'Request id',
  record: 'Record',
  note: 'Note',
  pause: ', ',
  aside: (text: string, aside: string) => `${text} (${aside})`,
  sharedSignIn: (client: string) => `a shared sign-in (${client})`,
  unnamed: (via: string) => `somebody unnamed (${via})`,
  through: (who: string, via: string) => `${who} through ${via}`,
  approvedBy: (who: string) => `approved by ${who}`,
  deniedBy: (who: string) => `denied by ${who}`,
  exitCode: (code: number) => `exit code ${code}`,
  units: { ms: 'ms', s: 's', min: 'min' },
  leftOut: (count: number) =>
    `The record was shortened to fit${count > 0 ? `, leaving out ${countOf(count, 'operation')}` : ''}.`,
  observing:
    'Observe mode: nothing is enforced. Every call runs, and only what would have happened is recorded. The gate still protects itself.',
};

const chinese: CallWords = {
  ...labels.zh,
  ...outcomeWords.zh,
  decisions: { allow: '放行', ask: '需审批', deny: '拒绝' },
  endings: {
    approved: '已批准',
    rejected: '已拒绝',
    expired: '已超时',
    cancelled: '已取消',
    'bad-token': '审批令牌无效',
    failed: '审批未能完成',
    restarted: '因重启而终止',
  },
  answers: { allow: '放行', ask: '需审批', deny: '拒绝', pending: '转人工审批', failed: '无答复' },
  time: '时间',
  outcome: '结果',
  operation: '操作',
  scopeTitle: '范围',
  requester: '发起人',
  agent: '智能体',
  host: '宿主',
  session: '会话',
  reason: '原因',
  adviser: '顾问',
  approval: '审批',
  result: '执行',
  requestId: '请求 ID',
  record: '记录',
  note: '备注',
  pause: '，',
  aside: (text, aside) => `${text}（${aside}）`,
  sharedSignIn: (client) => `共用登录（${client}）`,
  unnamed: (via) => `未具名者（${via}）`,
  through: (who, via) => `${who} 通过 ${via}`,
  approvedBy: (who) => `由 ${who} 批准`,
  deniedBy: (who) => `由 ${who} 拒绝`,
  exitCode: (code) => `退出码 ${code}`,
  units: { ms: '毫秒', s: '秒', min: '分' },
  leftOut: (count) => `记录过长，已截短${count > 0 ? `，略去 ${count} 项操作` : ''}。`,
  observing: '观察模式：不做任何拦截。所有调用都会执行，只记录本应如何处理。自我保护仍然生效。',
};

/** The words for a recorded call, on the page and the command line. */
export const callWords: Record<Language, CallWords> = { en: english, zh: chinese };
