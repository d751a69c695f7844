import * as v from 'valibot';

const text = v.pipe(v.string(), v.nonEmpty());
/** Names with a space between each two, which keeps long lists short to read. */
const names = v.pipe(v.string(), v.regex(/^\S+( \S+)*$/, 'Expected names with one space between each two'));
const nameLines = v.array(names);
/** Patterns ignore letter case, and `*` stands for any text. */
const patterns = v.array(text);
const effect = v.picklist(['read', 'write', 'destructive', 'secret', 'unknown']);
const warning = v.picklist(['recursive', 'forced', 'many-targets', 'open-to-internet', 'public-acl', 'administrator']);

const subject = v.union([
  v.picklist(['flags', 'operands', 'first operand', 'later operands']),
  v.pipe(v.string(), v.regex(/^--[\w-]+(\|--[\w-]+)*$/)),
]);

const condition = v.union([
  v.strictObject({ of: subject, some: patterns }),
  v.strictObject({ of: subject, only: patterns }),
  v.strictObject({ of: subject, none: patterns }),
]);

const rule = v.strictObject({
  command: names,
  when: v.optional(v.array(condition)),
  effect: v.union([effect, v.picklist(['by-name', 'by-operands'])]),
  reason: text,
  protection: v.optional(v.picklist(['ask', 'deny'])),
  aliases: v.optional(v.array(text)),
  local: v.optional(v.literal(true)),
  changesIdentity: v.optional(v.literal(true)),
});

const flags = v.strictObject({
  switches: nameLines,
  valued: nameLines,
  greedy: v.optional(nameLines),
  short: v.record(v.pipe(v.string(), v.length(1)), text),
});

const location = v.strictObject({
  path: v.pipe(v.string(), v.regex(/^(~|<state>|<config>)(\/|\*?$)/)),
  holds: text,
  secret: v.optional(v.literal(true)),
  mentions: v.optional(v.array(names)),
});

const lexicon = v.strictObject({
  read: nameLines,
  test: nameLines,
  alwaysVerbs: names,
  write: nameLines,
  issue: nameLines,
  destructive: nameLines,
  finalVerbs: names,
  innerVerbs: names,
  secret: nameLines,
  modifiers: nameLines,
  namespaces: nameLines,
  conjunctions: names,
  prepositions: names,
  fillers: nameLines,
  secretNouns: nameLines,
  harmlessNouns: nameLines,
});

export const grammarSchema = v.strictObject({
  programs: v.array(text),
  launchers: v.optional(patterns),
  flags,
  commands: v.array(rule),
  files: v.optional(v.array(location)),
});

export const aliyunSchema = v.strictObject({
  ...grammarSchema.entries,
  builtIns: nameLines,
  extensions: nameLines,
  extensionsWithoutHelp: names,
  lexicon,
  exceptions: v.record(text, v.record(effect, nameLines)),
  hosts: v.strictObject({ own: patterns, rented: patterns, products: v.record(text, text) }),
  steeringVariables: patterns,
  warnings: v.array(v.union([v.strictObject({ warning, flag: text }), v.strictObject({ warning, value: text })])),
});

export const secretsSchema = v.strictObject({
  hint: text,
  words: nameLines,
  endings: nameLines,
  harmless: nameLines,
  descriptors: nameLines,
  flags: v.record(names, names),
  shapes: v.array(v.strictObject({ name: text, hint: text, pattern: text })),
});

export const fileProgramsSchema = v.array(
  v.strictObject({
    programs: nameLines,
    access: v.picklist(['none', 'read', 'write', 'copy', 'move', 'code']),
    depth: v.optional(v.picklist(['near', 'deep'])),
    deepWith: v.optional(names),
    writesWith: v.optional(names),
    readsWith: v.optional(names),
    folderFlag: v.optional(text),
    patternUnless: v.optional(names),
  }),
);

export type Grammar = v.InferOutput<typeof grammarSchema>;
export type AliyunGrammar = v.InferOutput<typeof aliyunSchema>;
export type Rule = v.InferOutput<typeof rule>;
export type Condition = v.InferOutput<typeof condition>;
export type FileProgram = v.InferOutput<typeof fileProgramsSchema>[number];
