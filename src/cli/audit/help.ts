import type { Wording } from '../../model/reason.ts';

const usage = `  cloud-hitl audit list [WORD]... [filters] [--limit N] [--before RECORD] [--json | --csv]
  cloud-hitl audit verify [BUNDLE] [--key FILE]... [--head BUNDLE] [--json]
  cloud-hitl audit export [BUNDLE] [filters] [--key FILE]... [--json]`;

export const auditHelp: Wording = {
  en: `Read, verify and export the signed record of what the gate decided.

Usage
${usage}

Filters
  --search TEXT      Words to find among targets, operations, scopes, people and request ids
  --outcome NAME     allowed, approved, denied (rejected by a person or blocked by policy), expired, cancelled,
                     waiting, asked, would-ask, would-deny; or succeeded, failed, running, not-run
  --since TIME       An age (30m, 12h, 7d) or a local date (2027-01-31, 2027-01-31T09:30)
  --until TIME       The same; a date includes that whole day
  --effect NAME      read, write, destructive, secret or unknown
  --decision NAME    The verdict before anybody answered: allow, ask or deny
  --operation TEXT   Part of an operation's name, in any spelling: "ecs Delete*"
  --agent ID         An agent's id
  --session KEY      A chat session's key

Options
  --limit N          Show at most N calls, newest first (default 20; all with --csv)
  --before RECORD    Show calls older than this record number
  --key FILE         Trust only this public key (JWK, JWKS, PEM or a folder of them); repeat for more
  --head BUNDLE      An earlier export, or its last line; proves that no records were cut off the end
  --config FILE      Take the language and the signing key from these settings
  --store FOLDER     Use this store
  --json             Print JSON
  --csv              Print a table for a spreadsheet

Exit codes
  0 done, 1 verification failed or a file is unusable, 2 bad usage or settings
`,
  zh: `查看、校验和导出已签名的审计记录。

用法
${usage}

筛选条件
  --search TEXT      在目标、操作、范围、人员和请求 ID 中查找这些词
  --outcome NAME     allowed、approved、denied（含人工拒绝 rejected 和策略拒绝 blocked）、expired、cancelled、
                     waiting、asked、would-ask、would-deny；或 succeeded、failed、running、not-run
  --since TIME       时长（30m、12h、7d）或本地日期（2027-01-31、2027-01-31T09:30）
  --until TIME       同上；只写日期时包含当天
  --effect NAME      read、write、destructive、secret 或 unknown
  --decision NAME    人工答复之前的判定：allow、ask 或 deny
  --operation TEXT   操作名称的一部分，不分写法："ecs Delete*"
  --agent ID         智能体的 ID
  --session KEY      会话的标识

选项
  --limit N          最多显示 N 次调用，从新到旧（默认 20；--csv 默认全部）
  --before RECORD    只显示早于该记录编号的调用
  --key FILE         只信任此公钥（JWK、JWKS、PEM 或其所在目录），可重复指定
  --head BUNDLE      较早的导出包或其最后一行，用来证明末尾的记录未被截去
  --config FILE      从这份设置中读取语言和签名密钥
  --store FOLDER     使用此审计库
  --json             输出 JSON
  --csv              输出供电子表格使用的 CSV

退出码
  0 完成，1 校验未通过或文件不可用，2 用法或设置有误
`,
};
