import { defineReasons } from '../model/reason.ts';

export type ReasonName = Parameters<typeof because>[0];

/** What can go wrong with the audit trail. */
export const because = defineReasons('audit', {
  // Filters
  badTime: {
    en: 'Expected {name} to be an age such as 30m, 12h or 7d, or a date such as 2027-01-31 or 2027-01-31T09:30, got "{typed}".',
    zh: '{name} 应为时长（如 30m、12h、7d）或日期（如 2027-01-31、2027-01-31T09:30），实际为“{typed}”。',
  },
  badOrder: {
    en: 'Expected until to be later than since ({since}), got "{typed}".',
    zh: 'until 应晚于 since（{since}），实际为“{typed}”。',
  },
  badChoice: {
    en: 'Expected {name} to be one of {choices}, got "{typed}".',
    zh: '{name} 应为 {choices} 之一，实际为“{typed}”。',
  },
  badCount: {
    en: 'Expected {name} to be a whole number above 0, got "{typed}".',
    zh: '{name} 应为正整数，实际为“{typed}”。',
  },
  badText: {
    en: 'Expected {name} to be text of 1 to {limit} characters, got "{typed}".',
    zh: '{name} 应为 1 到 {limit} 个字符的文本，实际为“{typed}”。',
  },

  // The store
  noStore: { en: 'There is no audit store at {file}.', zh: '{file} 处没有审计库。' },
  cannotRead: { en: 'Cannot read the audit store {file}: {problem}', zh: '无法读取审计库 {file}：{problem}' },
  cannotWrite: { en: 'Cannot write to the audit store {file}: {problem}', zh: '无法写入审计库 {file}：{problem}' },
  freeSpace: { en: '{problem}. Free some disk space.', zh: '{problem}。请释放磁盘空间。' },
  checkAccess: {
    en: '{problem}. Check that this user may write to the file and its folder.',
    zh: '{problem}。请确认当前用户可以写入该文件及其目录。',
  },
  closeWriter: {
    en: '{problem}. Close the other program that is writing to it.',
    zh: '{problem}。请关闭正在写入它的其他程序。',
  },
  checkDisk: { en: '{problem}. Check the disk and its free space.', zh: '{problem}。请检查磁盘及其剩余空间。' },
  restoreStore: {
    en: '{problem}. Stop the gateway, then restore the store from a backup or move it away to start a new one.',
    zh: '{problem}。请先停止网关，再从备份恢复审计库，或将其移走以新建一个。',
  },
  foreignStore: {
    en: 'Expected an audit store, but this database belongs to another program.',
    zh: '这个数据库属于其他程序，不是审计库。',
  },
  newerStore: {
    en: 'Expected store format {known} or older, but it has format {format}. Upgrade cloud-hitl to open it.',
    zh: '审计库的格式为 {format}，当前版本最高支持 {known}。请升级 cloud-hitl。',
  },
  discarded: {
    en: 'The database discarded the record. Run "cloud-hitl audit verify".',
    zh: '数据库丢弃了这条记录。请运行 cloud-hitl audit verify。',
  },
  damagedRecord: {
    en: 'Record {sequence} is damaged. Run "cloud-hitl audit verify".',
    zh: '记录 {sequence} 已损坏。请运行 cloud-hitl audit verify。',
  },
  unprovenRecord: {
    en: 'Record {sequence} does not verify. Run "cloud-hitl audit verify".',
    zh: '记录 {sequence} 未通过校验。请运行 cloud-hitl audit verify。',
  },
  lossFound: {
    en: 'Audit records were lost: the store in {directory} was cut, replaced or deleted while in use, and no longer holds record {sequence}. Recording goes on. Any remains are beside it, with "damaged" in their names.',
    zh: '审计记录已丢失：{directory} 中的审计库在使用期间被截断、替换或删除，记录 {sequence} 已不在其中。记录仍在继续；残留文件（如有）在同一目录，文件名含 damaged。',
  },
  lossNoted: {
    en: 'Audit records were lost: the store was cut, replaced or deleted while in use. Read {file}, then delete that file to clear this notice.',
    zh: '审计记录已丢失：审计库在使用期间被截断、替换或删除。请阅读 {file}，删除该文件后此提示即消失。',
  },

  // Keys
  unreadableKey: { en: 'Cannot read the key {file} ({code}).', zh: '无法读取密钥 {file}（{code}）。' },
  noPublicKey: {
    en: 'Expected an Ed25519 public key, as JWK, JWKS or PEM, in {file}, but it holds none.',
    zh: '{file} 中没有 JWK、JWKS 或 PEM 格式的 Ed25519 公钥。',
  },
  badKeySetting: {
    en: 'Expected audit.key to be "file:" and a path, or "env:" and the name of a variable.',
    zh: 'audit.key 应为“file:”加路径，或“env:”加变量名。',
  },
  keyNotSet: {
    en: 'Expected the audit key in the environment variable {name}, which is not set.',
    zh: '审计密钥应在环境变量 {name} 中，但该变量未设置。',
  },
  variable: { en: 'the environment variable {name}', zh: '环境变量 {name}' },
  noPrivateKey: {
    en: 'Expected an unencrypted Ed25519 private key, as JWK or PEM, in {source}, but it holds something else.',
    zh: '{source} 的内容不是 JWK 或 PEM 格式的未加密 Ed25519 私钥。',
  },
  wrongKeyType: {
    en: 'Expected an unencrypted Ed25519 private key, as JWK or PEM, in {source}, but its type is {type}.',
    zh: '{source} 中应为 Ed25519 私钥，实际类型为 {type}。',
  },

  // Bundles
  nothingToExport: {
    en: 'The audit store holds no records, so there is nothing to export.',
    zh: '审计库中没有记录，无可导出。',
  },
  bundleExists: {
    en: 'Cannot create {file}: it already exists, and an export never overwrites.',
    zh: '无法创建 {file}：文件已存在，导出不会覆盖文件。',
  },
  cannotCreate: { en: 'Cannot create {file}: {code}.', zh: '无法创建 {file}：{code}。' },
  unreadableBundle: { en: 'Cannot read the bundle {file} ({code}).', zh: '无法读取导出包 {file}（{code}）。' },
  notAFile: {
    en: 'Expected {file} to be a bundle, which is a regular file; for a store, use --store.',
    zh: '{file} 不是普通文件，因此不是导出包；审计库请用 --store 指定。',
  },
  newerBundle: {
    en: 'Expected bundle format {known} or older, but it has format {format}. Upgrade cloud-hitl.',
    zh: '导出包的格式为 {format}，当前版本最高支持 {known}。请升级 cloud-hitl。',
  },

  // Verification
  unsigned: { en: 'is not a signed audit record', zh: '不是已签名的审计记录' },
  untrusted: {
    en: 'is signed by key {keyId}, which is not among the trusted keys',
    zh: '由不受信任的密钥 {keyId} 签名',
  },
  edited: { en: 'was changed after it was signed', zh: '在签名之后被修改过' },
  badRecord: { en: 'Record {sequence} {fault}.', zh: '记录 {sequence} {fault}。' },
  badManifest: { en: "The bundle's manifest {fault}.", zh: '导出包的清单{fault}。' },
  badHead: { en: 'The last line of {file} {fault}.', zh: '{file} 的最后一行{fault}。' },
  outOfOrder: {
    en: 'Record {sequence} is missing or out of order: record {found} is in its place.',
    zh: '记录 {sequence} 缺失或顺序错误：该位置上是记录 {found}。',
  },
  manifestInPlace: {
    en: 'Record {sequence} is missing or out of order: a manifest is in its place.',
    zh: '记录 {sequence} 缺失或顺序错误：该位置上是一份清单。',
  },
  unexplainedStart: {
    en: 'Record {sequence} is missing or out of order: the records begin at {first}, and no signed checkpoint accounts for that.',
    zh: '记录 {sequence} 缺失或顺序错误：记录从 {first} 开始，且没有已签名的检查点能解释这一点。',
  },
  brokenChain: {
    en: 'Record {sequence} follows a different record {previous} from the one here.',
    zh: '记录 {sequence} 所衔接的记录 {previous} 与此处的不是同一条。',
  },
  shortOfHead: {
    en: 'Record {sequence} is missing: the signed head shows that there were {count} records.',
    zh: '记录 {sequence} 缺失：已签名的链头表明曾有 {count} 条记录。',
  },
  otherHead: {
    en: 'Record {sequence} is not the one in the signed head: it was replaced, or this is another store.',
    zh: '记录 {sequence} 与已签名的链头不符：它被替换过，或者这是另一个审计库。',
  },
  bundleCut: {
    en: 'The bundle was cut after record {last}: its last line should be a signed manifest.',
    zh: '导出包在记录 {last} 之后被截断：最后一行应为已签名的清单。',
  },
  noManifest: {
    en: 'The last line is not a signed manifest, so this file was cut short or is not a bundle.',
    zh: '最后一行不是已签名的清单，文件被截断或不是导出包。',
  },
  shortOfManifest: {
    en: 'Record {sequence} is missing: the bundle was signed up to {last}.',
    zh: '记录 {sequence} 缺失：导出包签名时包含到记录 {last}。',
  },
  otherRecords: {
    en: 'These are not the records that were exported: the manifest lists {listed} and the bundle holds {held}.',
    zh: '这些不是当初导出的记录：清单列出 {listed} 条，导出包中有 {held} 条。',
  },
  layoutChanged: {
    en: 'The store\'s layout was changed: "{name}" is not as cloud-hitl makes it.',
    zh: '审计库的结构被改动过：“{name}”与 cloud-hitl 创建的不一致。',
  },
  layoutIncomplete: {
    en: "The store's layout was changed: a table or index is missing.",
    zh: '审计库的结构被改动过：缺少表或索引。',
  },
  filedWrongly: {
    en: 'Record {sequence} is filed wrongly: its "{column}" column differs from what was signed.',
    zh: '记录 {sequence} 的索引有误：“{column}”列与签名内容不符。',
  },
  listedWrongly: {
    en: 'Record {sequence} is filed wrongly: the list of calls leaves it out, or holds it though it begins no call.',
    zh: '记录 {sequence} 的索引有误：调用列表漏掉了它，或误收了它。',
  },
  databaseDamaged: {
    en: 'The records are whole, but the database around them is not: {answer}.',
    zh: '记录本身完整，但数据库已损坏：{answer}。',
  },
});
