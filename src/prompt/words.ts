import type { Ending, Objection } from '../approval/types.ts';
import type { Language } from '../model/reason.ts';
import { labels } from './labels.ts';

export type Words = typeof english;

const english = {
  ...labels.en,
  approvalNeeded: 'Approval needed',
  waitingForApproval: 'Waiting for approval',
  approved: 'Approved',
  ranUnchecked: 'A command ran without approval',
  outcomes: {
    rejected: 'Not run: the request was rejected',
    expired: 'Not run: the request timed out',
    cancelled: 'Not run: the request was cancelled',
    'bad-token': 'Not run: the approval token was not valid',
    failed: 'Not run: the approval failed',
    restarted: 'Not run: the gate restarted during the wait',
  } satisfies Record<Ending['outcome'], string>,
  requester: 'Requested by',
  sharedSignIn: 'somebody under a shared sign-in',
  nobody: 'a scheduled job, or another run that no person started',
  agent: 'Agent',
  chat: 'From',
  approvedBy: 'Approved by',
  openLink: 'Review and approve',
  replyOnce: 'To approve, reply',
  replyAlways: 'To always allow',
  replyDeny: 'To deny',
  replyWithdraw: 'To withdraw it',
  replyHost: 'This approves it too',
  replyHostAgain: 'The request still waits. Its earlier /approve line is used up, and the new one is',
  othersApprove: 'You may not approve this yourself. An owner, an admin, or a sender who is listed or paired can.',
  oneOfSeveral: (position: number, count: number) =>
    `This is approval ${position} of ${count}. The call runs only when all are given.`,
  needsGroup: (count: number, group: string, people: string) => `Needs ${count} of the group ${group}: ${people}.`,
  askedIn: (chat: string) => `They have been asked in ${chat}.`,
  grantCovers: (what: string) => `"Always allow" covers ${what}, on any target, for this requester and chat session.`,
  expiresIn: (seconds: number) => `Expires in ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}.`,
  objections: {
    closed: (code: string) =>
      `No request is waiting under the code ${code}. It may have been answered, or have expired.`,
    outsider: (code: string) =>
      `Your answer to ${code} does not count: only an owner, an admin, or a sender whom the operator listed or paired may answer.`,
    notInGroup: (code: string) =>
      `Your answer to ${code} does not count: you are not in the group that must approve it.`,
    requester: (code: string) =>
      `Your answer to ${code} does not count: you asked for this work, so others must approve it.`,
    twice: (code: string) => `You have already approved ${code}, and nobody counts twice.`,
    elsewhere: (code: string) =>
      `Your answer to ${code} does not count: the approval that it still needs is not yours to give here.`,
  } satisfies Record<Objection, (code: string) => string>,
};

const chinese: Words = {
  ...labels.zh,
  approvalNeeded: '需要审批',
  waitingForApproval: '等待审批',
  approved: '已批准',
  ranUnchecked: '有命令未经审批就已执行',
  outcomes: {
    rejected: '未执行：审批被拒绝',
    expired: '未执行：审批已超时',
    cancelled: '未执行：审批已取消',
    'bad-token': '未执行：审批令牌无效',
    failed: '未执行：审批出错',
    restarted: '未执行：等待期间网关或插件已重启',
  },
  requester: '申请人',
  sharedSignIn: '使用共用登录的用户',
  nobody: '定时任务，或其他无人发起的运行',
  agent: '智能体',
  chat: '来源',
  approvedBy: '批准人',
  openLink: '查看并审批',
  replyOnce: '批准请回复',
  replyAlways: '始终允许请回复',
  replyDeny: '拒绝请回复',
  replyWithdraw: '撤回请回复',
  replyHost: '也可这样批准',
  replyHostAgain: '请求仍在等待。之前的 /approve 命令已失效，新的命令是',
  othersApprove: '你无权自行批准。所有者、管理员，或已列入名单或已配对的用户可以批准。',
  oneOfSeveral: (position, count) => `此调用需要 ${count} 项审批，这是第 ${position} 项。全部通过后才会执行。`,
  needsGroup: (count, group, people) => `需要审批组 ${group} 中的 ${count} 人批准：${people}。`,
  askedIn: (chat) => `已在 ${chat} 向他们发出请求。`,
  grantCovers: (what) => `“始终允许”涵盖 ${what} 的任意目标，仅限此申请人和本会话。`,
  expiresIn: (seconds) => `${seconds < 120 ? `${seconds} 秒` : `${Math.round(seconds / 60)} 分钟`}后过期。`,
  objections: {
    closed: (code) => `没有编号为 ${code} 的待审批请求。它可能已有答复，或已过期。`,
    outsider: (code) => `你对 ${code} 的答复不生效：只有所有者、管理员，或已列入名单或已配对的用户可以答复。`,
    notInGroup: (code) => `你对 ${code} 的答复不生效：你不在负责审批的审批组中。`,
    requester: (code) => `你对 ${code} 的答复不生效：你是申请人，须由他人批准。`,
    twice: (code) => `你已批准过 ${code}，同一人不会重复计数。`,
    elsewhere: (code) => `你对 ${code} 的答复不生效：它还缺少的审批不能由你在此给出。`,
  },
};

export const words: Record<Language, Words> = { en: english, zh: chinese };
