import * as v from 'valibot';
import { ceroneSchema, simplaixSchema } from './advisers.ts';
import { approversSchema } from './approvers.ts';
import { between, choice, decision, described, section, text } from './fields.ts';
import { programsSchema, serversSchema } from './programs.ts';
import { rulesSchema } from './rules.ts';
import { isTrustedUrl } from './url.ts';

export const defaultEffects = {
  read: 'allow',
  write: 'ask',
  destructive: 'ask',
  secret: 'ask',
  unknown: 'ask',
} as const;

const effects = section({
  read: v.optional(described('Changes nothing and reveals no credential.', decision), defaultEffects.read),
  write: v.optional(described('Creates, changes, runs or spends.', decision), defaultEffects.write),
  destructive: v.optional(described('Deletes or overwrites.', decision), defaultEffects.destructive),
  secret: v.optional(described('Prints, issues or sends away a credential.', decision), defaultEffects.secret),
  unknown: v.optional(
    described('A guarded CLI may run with words that cannot be told.', decision),
    defaultEffects.unknown,
  ),
});

const endpoint = v.pipe(
  text,
  v.check(
    (value) => /^[a-z\d][a-z\d.-]*(?::\d+)?$/i.test(value) || isTrustedUrl(value),
    'a host name, an https address, or http on loopback',
  ),
);

const hitl = section({
  mode: v.optional(
    described(
      'Consult it when credentials exist, block without its answer, or never.',
      choice(['auto', 'required', 'off']),
    ),
    'auto',
  ),
  transport: v.optional(
    described('Call it directly or through the aliyun CLI.', choice(['auto', 'api', 'cli'])),
    'auto',
  ),
  cacheSeconds: v.optional(described('How long an ALLOW is reused for the same command.', between(0, 3600)), 60),
  timeoutSeconds: v.optional(described('How long to wait for each reply.', between(0.1, 60)), 5),
  endpoint: v.optional(described('Another address for the IMS service.', endpoint)),
});

const audit = section({
  scope: v.optional(described('Record cloud commands only, or every tool call.', choice(['cloud', 'all'])), 'cloud'),
  key: v.optional(
    described(
      'Where the signing key is, as file:PATH or env:NAME. Without it, one is made on first use.',
      v.pipe(text, v.regex(/^(?:file|env):./, '"file:PATH" or "env:NAME"')),
    ),
  ),
  retentionDays: v.optional(described('Delete records older than this. Without it, all are kept.', between(1, 36_500))),
});

/** The one source of the settings' types, defaults and validation, and of the manifest's `configSchema`. */
export const settingsSchema = section({
  enabled: v.optional(described('Check commands. When off, every command runs unchecked.', v.boolean()), true),
  mode: v.optional(
    described('Enforce decisions, or only record what they would be.', choice(['enforce', 'observe'])),
    'enforce',
  ),
  confirmationTimeoutSeconds: v.optional(described('How long a person has to approve.', between(1, 86_400)), 600),
  language: v.optional(described('The language of approval prompts.', choice(['auto', 'en', 'zh'])), 'auto'),
  effects: v.optional(described('The decision for each effect when no rule matches.', effects), {}),
  rules: v.optional(described('Decisions for particular operations. The strictest match wins.', rulesSchema), []),
  approvers: v.optional(described('Groups of people whose approval a rule can require.', approversSchema), {}),
  programs: v.optional(
    described('Further programs to guard, each with the subcommands that only read.', programsSchema),
    {},
  ),
  servers: v.optional(
    described('The cloud of each MCP server whose name does not tell it, or "none".', serversSchema),
    {},
  ),
  hitl: v.optional(described("Alibaba Cloud's CheckHitlRule service.", hitl), {}),
  audit: v.optional(described('The signed audit trail.', audit), {}),
  simplaix: v.optional(described('A Simplaix Gateway as a further adviser.', simplaixSchema)),
  cerone: v.optional(described('Cerone as a further adviser.', ceroneSchema)),
});

export type Settings = v.InferOutput<typeof settingsSchema>;

/** Settings as a person writes them, where a key with a default may be left out. */
export type SettingsInput = v.InferInput<typeof settingsSchema>;
