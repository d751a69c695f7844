export const auditHelp = `Read, verify and export the signed record of what the gate decided.

Usage
  cloud-hitl audit list [filters] [--limit N] [--before RECORD] [--json]
  cloud-hitl audit verify [BUNDLE] [--key FILE]... [--head BUNDLE] [--json]
  cloud-hitl audit export [BUNDLE] [filters] [--key FILE]... [--config FILE] [--json]

Filters
  --since TIME       An age (30m, 12h, 7d) or a local date (2027-01-31, 2027-01-31T09:30)
  --until TIME       The same; a date includes that whole day
  --decision NAME    allow, ask or deny
  --effect NAME      read, write, destructive, secret or unknown
  --operation TEXT   Part of an operation's name, in any spelling: "ecs Delete*"
  --agent ID         An agent's id
  --session KEY      A chat session's key

Options
  --limit N          Show at most N calls (default 20), newest first
  --before RECORD    Show calls older than this record number
  --key FILE         Trust only this public key (JWK, JWKS, PEM or a folder of them); repeat for more
  --head BUNDLE      An earlier export, or its last line; proves that no records were cut off the end
  --config FILE      Take the signing key from these settings, not OpenClaw's
  --store FOLDER     Use this store, not the one in OpenClaw's state folder
  --json             Print JSON

Exit codes
  0 done, 1 verification failed or a file is unusable, 2 bad usage or settings
`;
