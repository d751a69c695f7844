import type { Request, WaitingRequest } from '../approval/types.ts';
import { describeOutcome } from '../audit/describe.ts';
import type { RecordedCall } from '../audit/types.ts';
import { type Language, say } from '../model/reason.ts';
import type { Settings } from '../settings/schema.ts';
import { describeExpiry, field, paragraphs } from './messages.ts';
import { quote } from './quote.ts';
import { words as chatWords } from './words.ts';

const MAX_WAITING = 5;

export type CommandWords = typeof english;

type Status = {
  settings: Pick<Settings, 'enabled' | 'mode'>;
  settingsError?: string;
  advisers: string[];
  waiting: WaitingRequest[];
  recent: RecordedCall[];
};

const english = {
  ...chatWords.en,
  usage: 'Expected `/hitl`, `/hitl approve CODE`, `/hitl deny CODE` or `/hitl pair`.',
  notAllowed: 'Only an owner, an admin, or a sender whom the operator listed or paired may do that.',
  broken: (error: string) => `is blocking cloud commands: ${error}`,
  off: 'is switched off.',
  observing:
    'is in observe mode. Nothing is enforced but self-protection: every cloud command runs, and is only recorded.',
  on: (advisers: string) => `is on. Advisers: ${advisers}.`,
  none: 'none',
  waiting: 'Waiting',
  recent: 'Your recent calls in this chat',
  ago: (time: string) => `${time} ago`,
  units: { minute: 'min', hour: 'h', day: 'd' },
  isApproved: (code: string) => `${code} is approved.`,
  isDenied: (code: string) => `${code} is denied.`,
  isCounted: (code: string) => `Your approval of ${code} is counted. It still waits.`,
  granted: 'That operation is now always allowed, for this requester and chat session.',
  notGranted: 'This call cannot be always allowed, so your approval covers one run.',
  nothingToPair: 'No adviser that asks on a phone is configured, so there is nothing to pair with.',
  pairInPrivate: 'Send /hitl pair in a direct chat on a channel: the link makes whoever opens it your approver.',
  pairingLink: (link: string) => `Open this on your phone within 5 minutes, and do not share it: ${link}`,
  noPairingLink: (adviser: string, cause: string) => `${adviser} gave no pairing link: ${cause}.`,
};

const chinese: CommandWords = {
  ...chatWords.zh,
  usage: '应为 `/hitl`、`/hitl approve 编号`、`/hitl deny 编号` 或 `/hitl pair`。',
  notAllowed: '只有所有者、管理员，或已列入名单或已配对的用户可以这样做。',
  broken: (error) => `正在拦截所有云命令：${error}`,
  off: '已关闭。',
  observing: '处于观察模式。除自我保护外不做任何拦截：所有云命令都会执行，仅作记录。',
  on: (advisers) => `已开启。外部顾问：${advisers}。`,
  none: '无',
  waiting: '等待审批',
  recent: '你在本会话中最近的调用',
  ago: (time) => `${time}前`,
  units: { minute: '分钟', hour: '小时', day: '天' },
  isApproved: (code) => `${code} 已批准。`,
  isDenied: (code) => `${code} 已拒绝。`,
  isCounted: (code) => `已计入你对 ${code} 的批准，该请求仍在等待。`,
  granted: '该操作现已始终允许，仅限此申请人和本会话。',
  notGranted: '此调用不能设为始终允许，你的批准仅对一次执行有效。',
  nothingToPair: '未配置通过手机确认的外部顾问，无需配对。',
  pairInPrivate: '请在聊天渠道的私聊中发送 /hitl pair：打开该链接的人将成为你的审批人。',
  pairingLink: (link) => `请在 5 分钟内用手机打开，不要转发：${link}`,
  noPairingLink: (adviser, cause) => `${adviser} 未提供配对链接：${cause}。`,
};

export const commandWords: Record<Language, CommandWords> = { en: english, zh: chinese };

/** The reply to `/hitl`. */
export function statusMessage(status: Status, words: CommandWords): string {
  const { waiting, recent } = status;
  return paragraphs([
    `**cloud-hitl** ${describeState(status, words)}`,
    field(`**${words.waiting}**`, String(waiting.length), words),
    ...waiting.slice(0, MAX_WAITING).map((request) => describeWaiting(request, words)),
    field(`**${words.recent}**`, recent.length === 0 ? words.none : '', words).trim(),
    ...recent.map((call) => describeCall(call, words)),
  ]);
}

/** The reply to an answer that counts. `waiting` is the request, if it needs more. */
export function receiptMessage(
  { code, ending }: Request,
  { waiting, isGranted }: { waiting?: WaitingRequest; isGranted?: boolean },
  words: CommandWords,
): string {
  if (ending) {
    return ending.outcome === 'rejected' ? words.isDenied(code) : words.outcomes[ending.outcome];
  }

  return paragraphs([
    ...(waiting ? [words.isCounted(code), ...listSteps(waiting, words)] : [words.isApproved(code)]),
    ...(isGranted === undefined ? [] : [isGranted ? words.granted : words.notGranted]),
  ]);
}

function describeState({ settings, settingsError, advisers }: Status, words: CommandWords): string {
  if (settingsError) {
    return words.broken(quote(settingsError, 400));
  }

  if (!settings.enabled) {
    return words.off;
  }

  return settings.mode === 'observe' ? words.observing : words.on(advisers.join(words.comma) || words.none);
}

function describeWaiting(request: WaitingRequest, words: CommandWords): string {
  const { code, verdict } = request;
  return [
    `${code} · ${quote(verdict.command, 160)}`,
    ...listSteps(request, words),
    describeExpiry(request, words),
  ].join(' ');
}

function listSteps({ waitingFor }: WaitingRequest, { language }: CommandWords): string[] {
  return waitingFor.map(({ how }) => say(how, language));
}

function describeCall(call: RecordedCall, words: CommandWords): string {
  const command = quote(call.verdict.command || call.toolName, 160);
  return [words.ago(describeAge(call.time, words)), describeOutcome(call, words.language), command].join(' · ');
}

// The reader's time zone is not known, so times are given as ages.
function describeAge(time: string, { units }: CommandWords): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours < 2) {
    return `${minutes} ${units.minute}`;
  }

  return hours < 48 ? `${hours} ${units.hour}` : `${Math.floor(hours / 24)} ${units.day}`;
}
