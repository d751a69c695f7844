import type { Language } from '../../model/reason.ts';
import { callWords, countOf } from '../../page/calls/words.ts';

export type Words = typeof english;

const english = {
  ...callWords.en,
  moreOperations: (count: number) => `and ${count} more; --json shows them`,
  cut: '… (--json shows the rest)',
  noCalls: (directory: string) => `No calls found in ${directory}.`,
  zone: (zone: string) => `Times are in ${zone}.`,
  older: (before: number) => ` For older calls, add --before ${before}.`,
  columns: {
    effect: 'Effect',
    approvedBy: 'Approved by',
    deniedBy: 'Denied by',
    exitCode: 'Exit code',
    duration: 'Duration (ms)',
  },
  progress: (done: string, total: string, percent: number) => `Checked ${done} of ${total} records (${percent}%)`,
  verified: (count: number) => `Verified ${countOf(count, 'record')}.`,
  range: (first: number, last: number, time: string) => ` Numbers ${first} to ${last}, the newest from ${time}.`,
  failed: 'Verification failed.',
  exportedAt: (time: string, keyId: string) => `Exported at ${time} and signed with key ${keyId}.`,
  retention: (days: number, last: number, time: string) =>
    `Retention (${countOf(days, 'day')}) removed records up to ${last}, from ${time}; a signed checkpoint confirms it.`,
  headFound: (sequence: number) => `Record ${sequence} matches the signed head.`,
  headUnchecked: (sequence: number) =>
    `The store reached the signed head, record ${sequence}, but that record is not here to compare.`,
  trustedKey: (keyId: string, file: string) => `Trusted key ${keyId} (${file})`,
  signed: (count: number, first?: number, last?: number) =>
    count === 0 ? ' signed no records.' : ` signed ${countOf(count, 'record')}, from ${first} to ${last}.`,
  localKeys:
    'These keys are kept beside the store, where an intruder could add one. To rule that out, pass --key with a copy kept elsewhere.',
  noHead: 'Records cut off the end would not show. To rule that out, pass --head with an earlier export.',
  exported: (count: number, file: string) => `Exported ${countOf(count, 'record')} to ${file}`,
  notExported: 'Nothing was exported. ',
  partial: (terms: string) => `This export is partial. It holds only the calls that match: ${terms}.`,
  checkElsewhere: (folder: string) =>
    `To check it on another machine, copy the public keys in ${folder} there and run:`,
  unknownCommand: (name?: string) =>
    `Expected list, verify or export after "audit", got ${name ? `"${name}"` : 'nothing'}.`,
  oneBundle: (count: number) => `Expected one bundle file, got ${count}.`,
  oneFormat: 'Expected --json or --csv, got both.',
  noKey: (folder: string) => `Expected --key with a public key, since there is none in ${folder}.`,
};

const chinese: Words = {
  ...callWords.zh,
  moreOperations: (count) => `另有 ${count} 项，可用 --json 查看`,
  cut: '…（其余内容见 --json）',
  noCalls: (directory) => `${directory} 中没有符合条件的调用。`,
  zone: (zone) => `时区为 ${zone}。`,
  older: (before) => `查看更早的调用请加 --before ${before}。`,
  columns: { effect: '影响', approvedBy: '批准人', deniedBy: '拒绝人', exitCode: '退出码', duration: '耗时（毫秒）' },
  progress: (done, total, percent) => `已校验 ${done} / ${total} 条记录（${percent}%）`,
  verified: (count) => `${count} 条记录校验通过。`,
  range: (first, last, time) => `编号 ${first} 至 ${last}，最新一条写于 ${time}。`,
  failed: '校验未通过。',
  exportedAt: (time, keyId) => `导出于 ${time}，由密钥 ${keyId} 签名。`,
  retention: (days, last, time) =>
    `按保留期（${days} 天）已删除编号 ${last}（${time}）及之前的记录，有已签名的检查点为证。`,
  headFound: (sequence) => `记录 ${sequence} 与已签名的链头一致。`,
  headUnchecked: (sequence) => `审计库已达到链头所指的记录 ${sequence}，但该记录不在此处，无法比对。`,
  trustedKey: (keyId, file) => `受信任的密钥 ${keyId}（${file}）`,
  signed: (count, first, last) =>
    count === 0 ? '未签署任何记录。' : `签署了 ${count} 条记录，编号 ${first} 至 ${last}。`,
  localKeys: '这些公钥与审计库存放在一起，入侵者可以添加。要排除这种可能，请用 --key 指定另行保存的副本。',
  noHead: '末尾被截去的记录无法察觉。要排除这种可能，请用 --head 指定较早的导出包。',
  exported: (count, file) => `已将 ${count} 条记录导出到 ${file}`,
  notExported: '未导出任何内容。',
  partial: (terms) => `这是部分导出，只含符合以下条件的调用：${terms}。`,
  checkElsewhere: (folder) => `要在另一台机器上校验，请把 ${folder} 中的公钥复制过去并运行：`,
  unknownCommand: (name) => `audit 之后应为 list、verify 或 export，实际${name ? `为“${name}”` : '为空'}。`,
  oneBundle: (count) => `应指定一个导出包，实际有 ${count} 个。`,
  oneFormat: '--json 和 --csv 只能选一个。',
  noKey: (folder) => `${folder} 中没有公钥，请用 --key 指定。`,
};

export const commandWords: Record<Language, Words> = { en: english, zh: chinese };
