import type { Language } from '../../model/reason.ts';
import { callWords, countOf } from '../../page/calls/words.ts';

export type Words = typeof english;

const usage = `  cloud-hitl suggest [--min N] [--observed] [--since TIME] [--until TIME] [--agent ID] [--json]
  cloud-hitl suggest SETTINGS-FILE [--since TIME] [--until TIME] [--agent ID] [--json]`;

const english = {
  ...callWords.en,
  help: `Draw allow rules from the audit trail, or see what other settings would have decided. Nothing is changed.

Usage
${usage}

Options
  --min N          Suggest a rule after N approvals (default 3)
  --observed       Also count the calls that observe mode let through, though nobody approved them
  --since TIME     An age (30d) or a local date (2027-01-31); --until is the same
  --agent ID       Only this agent's calls
  --store FOLDER   Use this store
  --json           Print JSON
`,
  oneFile: (count: number) => `Expected one settings file, got ${count}.`,
  intro: 'Changes that nobody has refused. Add those that you agree with to your "rules"; each allows any target.',
  none: (min: number) =>
    `No rule to suggest: no plain change was approved ${countOf(min, 'time')} or more, never refused, and still asks.`,
  approved: (count: number) => `approved ${countOf(count, 'time')}`,
  observed: (count: number) => `run ${countOf(count, 'time')} in observe mode, unreviewed`,
  targets: (targets: string) => `recent targets: ${targets}`,
  leftOutAs: {
    refused: (count: number) =>
      `Left out, because a call was refused or went unanswered: ${countOf(count, 'operation')}.`,
    unclear: (count: number) =>
      `Left out, because its name or scope was not known for sure: ${countOf(count, 'operation')}.`,
  },
  observeTitle: 'Observe mode let these run. Nobody was asked, so they are not approvals.',
  observeHint: 'To draw rules from the plain changes among them, add --observed.',
  more: (count: number) => `and ${count} more; --json shows them`,
  changed: (count: number, total: number, file: string) =>
    `${file} would change ${count} of ${countOf(total, 'recorded verdict')}.`,
  open: (count: number) =>
    `Left open: ${count}. A rule depends on something that the record has masked or does not keep.`,
  or: ' or ',
  group: (name: string, approvals: number) => `${approvals} of ${name}`,
  caveat: 'Advisers are not asked again, and a program that was not guarded left no records.',
  wouldObserve: 'Its mode is observe, so none of this would be enforced.',
};

const chinese: Words = {
  ...callWords.zh,
  help: `根据审计记录给出放行规则，或查看另一份设置会如何判定。不会改动任何内容。

用法
${usage}

选项
  --min N          批准 N 次后才给出规则（默认 3）
  --observed       把观察模式下直接执行的调用也计算在内，尽管无人批准过它们
  --since TIME     时长（30d）或本地日期（2027-01-31）；--until 同理
  --agent ID       只看该智能体的调用
  --store FOLDER   使用此审计库
  --json           输出 JSON
`,
  oneFile: (count) => `应指定一份设置文件，实际有 ${count} 份。`,
  intro: '以下变更从未被拒绝。请把你认可的规则加入自己的 "rules"；每条规则对任何目标都有效。',
  none: (min) => `没有可建议的规则：没有哪项普通变更已获批至少 ${min} 次、从未被拒绝且目前仍需审批。`,
  approved: (count) => `获批 ${count} 次`,
  observed: (count) => `在观察模式下执行 ${count} 次，未经审核`,
  targets: (targets) => `最近的目标：${targets}`,
  leftOutAs: {
    refused: (count) => `另有 ${count} 项操作曾被拒绝或无人答复，未予建议。`,
    unclear: (count) => `另有 ${count} 项操作的名称或范围无法确定，未予建议。`,
  },
  observeTitle: '以下调用在观察模式下直接执行。没有询问过任何人，因此不算批准。',
  observeHint: '要根据其中的普通变更给出规则，请加 --observed。',
  more: (count) => `另有 ${count} 项，可用 --json 查看`,
  changed: (count, total, file) => `${file} 会改变 ${total} 次已记录判定中的 ${count} 次。`,
  open: (count) => `无法确定：${count} 次。有规则取决于记录中已脱敏或未保存的内容。`,
  or: '或',
  group: (name, approvals) => `${name} 中的 ${approvals} 人`,
  caveat: '不会重新咨询顾问；当时未受管控的程序没有记录。',
  wouldObserve: '这份设置处于观察模式，以上判定都不会生效。',
};

export const suggestWords: Record<Language, Words> = { en: english, zh: chinese };
