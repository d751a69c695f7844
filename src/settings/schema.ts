import * as v from 'valibot';

const decision = v.picklist(['allow', 'ask', 'deny']);

/** The one source of the settings' types, their validation and the manifest's `configSchema`. */
export const settingsSchema = v.strictObject({
  enabled: v.boolean(),
  confirmationTimeoutSeconds: v.pipe(v.number(), v.minValue(1), v.maxValue(86_400)),
  language: v.picklist(['auto', 'en', 'zh']),
  effects: v.strictObject({
    read: decision,
    write: decision,
    destructive: decision,
    secret: decision,
    unknown: decision,
  }),
  rules: v.array(v.strictObject({ match: v.string(), decision, reason: v.optional(v.string()) })),
  hitl: v.strictObject({
    mode: v.picklist(['auto', 'required', 'off']),
    transport: v.picklist(['auto', 'api', 'cli']),
    cacheSeconds: v.pipe(v.number(), v.minValue(0), v.maxValue(3600)),
    timeoutSeconds: v.pipe(v.number(), v.minValue(0.1), v.maxValue(60)),
    endpoint: v.optional(v.string()),
  }),
  audit: v.strictObject({
    scope: v.picklist(['cloud', 'all']),
    key: v.optional(v.pipe(v.string(), v.regex(/^(file|env):.+/))),
    retentionDays: v.optional(v.pipe(v.number(), v.minValue(1))),
  }),
});

export type Settings = v.InferOutput<typeof settingsSchema>;
