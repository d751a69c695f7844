import type { Ending } from '../approval/types.ts';
import type { Language } from '../model/reason.ts';
import { labels } from './labels.ts';

export type Words = typeof english;

const english = {
  approvalNeeded: 'Approval needed',
  ...labels.en,
  outcomes: {
    rejected: 'Not run: the request was rejected',
    expired: 'Not run: the request timed out',
    cancelled: 'Not run: the request was cancelled',
    'bad-token': 'Not run: the approval token was not valid',
    failed: 'Not run: the approval failed',
    restarted: 'Not run: the gate restarted during the wait',
  } satisfies Record<Ending['outcome'], string>,
  openLink: 'Review and approve',
  replyOnce: 'To approve, reply',
  replyAlways: 'To allow this operation for the rest of the chat',
  replyDeny: 'To deny',
  useCard: 'Answer on the approval card.',
  expiresIn: (seconds: number) => `Expires in ${seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`}.`,
};

const chinese: Words = {
  approvalNeeded: '需要审批',
  ...labels.zh,
  outcomes: {
    rejected: '未执行：审批被拒绝',
    expired: '未执行：审批已超时',
    cancelled: '未执行：审批已取消',
    'bad-token': '未执行：审批令牌无效',
    failed: '未执行：审批出错',
    restarted: '未执行：等待期间网关或插件已重启',
  },
  openLink: '查看并审批',
  replyOnce: '批准请回复',
  replyAlways: '在本会话中始终允许此操作',
  replyDeny: '拒绝请回复',
  useCard: '请在审批卡片上作答。',
  expiresIn: (seconds) => `${seconds < 120 ? `${seconds} 秒` : `${Math.floor(seconds / 60)} 分钟`}后过期。`,
};

export const words: Record<Language, Words> = { en: english, zh: chinese };
