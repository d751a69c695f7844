import type { Ending } from '../approval/types.ts';
import type { Effect, Warning } from '../classify/types.ts';

export type Language = 'en' | 'zh';

export type Words = typeof english;

const english = {
  colon: ': ',
  comma: ', ',
  approvalNeeded: 'Approval needed',
  effects: {
    read: 'Read',
    write: 'Change',
    destructive: 'Destructive',
    secret: 'Exposes a secret',
    unknown: 'Unreadable call',
  } satisfies Record<Effect, string>,
  warnings: {
    recursive: 'recursive',
    forced: 'forced',
    'many-targets': 'many targets',
    'open-to-internet': 'open to the whole internet',
    'public-acl': 'public access',
    administrator: 'administrator rights',
  } satisfies Record<Warning, string>,
  outcomes: {
    rejected: 'Not run: the request was rejected',
    expired: 'Not run: the request timed out',
    cancelled: 'Not run: the request was cancelled',
    'bad-token': 'Not run: the approval token was not valid',
    failed: 'Not run: the approval failed',
    restarted: 'Not run: the gate restarted during the wait',
  } satisfies Record<Ending['outcome'], string>,
  tool: 'Tool call',
  target: 'Target',
  profile: 'Profile',
  region: 'Region',
  warning: 'Warning',
  why: 'Why',
  also: 'Also',
  call: 'Call',
  command: 'Command',
  more: (count: number) => `+${count} more`,
  reads: (count: number) => (count === 1 ? '1 read' : `${count} reads`),
  notConsulted: (adviser: string) => `${adviser} could not be consulted, so local policy decided`,
  shortened: '(Shortened: not everything is shown.)',
  openLink: 'Review and approve',
  replyOnce: 'To approve, reply',
  replyAlways: 'To allow this operation for the rest of the chat',
  replyDeny: 'To deny',
  useCard: 'Answer on the approval card.',
  expiresIn: (seconds: number) => `Expires in ${seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`}.`,
};

const chinese: Words = {
  colon: '：',
  comma: '、',
  approvalNeeded: '需要审批',
  effects: { read: '只读', write: '变更', destructive: '破坏性操作', secret: '暴露凭证', unknown: '无法识别的调用' },
  warnings: {
    recursive: '递归执行',
    forced: '强制执行',
    'many-targets': '涉及多个目标',
    'open-to-internet': '对全网开放',
    'public-acl': '公共访问权限',
    administrator: '管理员权限',
  },
  outcomes: {
    rejected: '未执行：审批被拒绝',
    expired: '未执行：审批已超时',
    cancelled: '未执行：审批已取消',
    'bad-token': '未执行：审批令牌无效',
    failed: '未执行：审批出错',
    restarted: '未执行：等待期间网关或插件已重启',
  },
  tool: '工具调用',
  target: '目标',
  profile: '配置',
  region: '地域',
  warning: '注意',
  why: '原因',
  also: '其他操作',
  call: '调用',
  command: '命令',
  more: (count) => `另有 ${count} 项`,
  reads: (count) => `${count} 项只读操作`,
  notConsulted: (adviser) => `无法咨询 ${adviser}，已按本地策略判定`,
  shortened: '（内容过长，未完整显示。）',
  openLink: '查看并审批',
  replyOnce: '批准请回复',
  replyAlways: '在本会话中始终允许此操作',
  replyDeny: '拒绝请回复',
  useCard: '请在审批卡片上作答。',
  expiresIn: (seconds) => `${seconds < 120 ? `${seconds} 秒` : `${Math.floor(seconds / 60)} 分钟`}后过期。`,
};

export const words: Record<Language, Words> = { en: english, zh: chinese };
