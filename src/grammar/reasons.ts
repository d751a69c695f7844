import { defineReasons, type Reason } from '../model/reason.ts';
import type { Effect } from '../model/risk.ts';

/** What an operation does, and why we say so. */
export type Assessment = { effect: Effect; reason: Reason };

/** Reasons that fit any CLI. The first five are what a grammar's command gets when it names none. */
export const because = defineReasons('grammar', {
  read: { en: 'It only reads.', zh: '它只读取信息。' },
  write: { en: 'It changes or runs something.', zh: '它会变更或执行某些内容。' },
  destructive: { en: 'It deletes or overwrites.', zh: '它会删除或覆盖数据。' },
  secret: { en: 'It prints or hands out a credential or access.', zh: '它会输出或发放凭证或访问权限。' },
  unknown: { en: 'It passes on a request that could be anything.', zh: '它转发的请求可能是任何操作。' },
  help: { en: 'It only prints help.', zh: '它只显示帮助。' },
  'dry-run': { en: 'It is a dry run, which changes nothing.', zh: '这是试运行，不会做任何变更。' },
  'not-a-read': { en: 'It is not known to be a read.', zh: '无法确认它是只读操作。' },
  'reading-verb': { en: 'The verb "{verb}" only reads.', zh: '动词“{verb}”只读取信息。' },
  'writing-verb': { en: 'The verb "{verb}" changes or runs something.', zh: '动词“{verb}”会变更或执行某些内容。' },
  'deleting-verb': { en: 'The verb "{verb}" deletes or overwrites.', zh: '动词“{verb}”会删除或覆盖数据。' },
  'secret-name': {
    en: 'Its name says that it hands out a credential or access.',
    zh: '从名称看，它会发放凭证或访问权限。',
  },
  'known-read': { en: 'It is known to be a read that returns no credential.', zh: '已知它是只读操作，且不返回凭证。' },
  'known-write': {
    en: 'It is known to change or run something, whatever its name suggests.',
    zh: '无论名称如何，已知它会变更或执行某些内容。',
  },
  'known-destructive': { en: 'It is known to delete or overwrite data.', zh: '已知它会删除或覆盖数据。' },
  'known-secret': { en: 'It is known to return a credential or access.', zh: '已知它会返回凭证或访问权限。' },
  'unknown-action': {
    en: 'Which operation it calls cannot be told from its words.',
    zh: '无法从命令中判断它调用的是哪个操作。',
  },
  'unknown-word': {
    en: 'A word is not known until the command runs, so this may apply: {reason}',
    zh: '有参数要到运行时才能确定，因此可能出现这种情况：{reason}',
  },
  'unknown-file': {
    en: 'It takes words from {file}, which cannot be read now.',
    zh: '它会从 {file} 读取参数，而该文件目前无法读取。',
  },
  'foreign-host': {
    en: "It sends credentials to a host outside the cloud's own API.",
    zh: '它会把凭证发送到云厂商 API 之外的主机。',
  },
  'unknown-host': {
    en: 'It sends credentials to a host that is not known until the command runs.',
    zh: '它会把凭证发送到运行时才能确定的主机。',
  },
  debug: { en: '{name} prints or logs credentials.', zh: '{name} 会输出或记录凭证。' },
  steered: {
    en: '{name} changes which code the CLI runs or which of its checks apply.',
    zh: '{name} 会改变 CLI 运行的代码或适用的检查。',
  },
  'open-proxy': {
    en: 'It goes through a proxy whose certificate it is told to trust, so that the proxy can read its credentials.',
    zh: '它经由代理发送请求，且被设置为信任该代理的证书，因此代理可以读取其凭证。',
  },
  download: { en: 'It only downloads.', zh: '它只下载文件。' },
  'switches-scope': {
    en: 'It changes the identity, region or endpoint of later calls.',
    zh: '它会改变后续调用的身份、地域或接入点。',
  },
  'many-variables': {
    en: 'The command exports more than {count} variables that steer the CLI.',
    zh: '该命令导出了超过 {count} 个影响 CLI 的变量。',
  },
  argument: { en: '{name}: {value}', zh: '{name}：{value}' },
});

/** Rules do not apply to a call with this reason, which carries an operation's name and does not perform it. */
export const help: Assessment = { effect: 'read', reason: because('help') };

export const unknownAction: Assessment = { effect: 'unknown', reason: because('unknown-action') };
