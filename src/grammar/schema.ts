// The format of the files in grammars/, which docs/grammars.md explains. The product imports only the types.
import * as v from 'valibot';
import { effects, warnings } from '../model/risk.ts';
import { scopeKeys } from '../model/scope.ts';

const text = v.pipe(v.string(), v.nonEmpty());
/** Names with a space between each two, which keeps long lists short to read. */
const names = v.pipe(v.string(), v.regex(/^\S+( \S+)*$/, 'Expected names with one space between each two'));
const nameLines = v.array(names);
/** Globs in lower case, which match a word in any case. The empty one is the value of a bare switch. */
const patterns = v.array(v.string());
const expression = text;
const effect = v.picklist(effects);
const on = v.optional(v.literal(true));

const subject = v.union([
  v.picklist(['flags', 'operands', 'first operand', 'later operands']),
  v.pipe(v.string(), v.regex(/^--[\w-]+(\|--[\w-]+)*$/)),
]);

const condition = v.union([
  v.strictObject({ of: subject, some: patterns }),
  v.strictObject({ of: subject, only: patterns }),
  v.strictObject({ of: subject, none: patterns }),
]);

const command = v.strictObject({
  /** A glob for each leading operand, with `|` between alternatives. The empty text fits every call. */
  command: v.string(),
  when: v.optional(v.array(condition)),
  effect: v.union([effect, v.picklist(['by-name', 'by-operands'])]),
  /** A key of `reasons`, or `grammar.NAME` for a shared one. Without it, the effect's own sentence. */
  reason: v.optional(text),
  protection: v.optional(v.picklist(['ask', 'deny'])),
  aliases: v.optional(v.array(text)),
  warnings: v.optional(v.array(v.picklist(warnings))),
  /** It does not apply where only an unknown word could make it fit. */
  onlyIfSure: on,
  /** It sends no request. */
  local: on,
  /** The providers whose stored scope it changes, so that their other calls in the same command may land elsewhere. */
  changesScope: v.optional(names),
  /** A person may allow it for a chat session although it is no plain write. */
  isGrantable: on,
});

const flags = v.strictObject({
  switches: nameLines,
  valued: nameLines,
  /** These take every word up to the next flag. */
  greedy: v.optional(nameLines),
  short: v.record(v.pipe(v.string(), v.length(1)), text),
  /** What the flags that are not listed take. Without it, they are tried both ways. */
  unlisted: v.optional(v.picklist(['switch', 'valued', 'greedy'])),
  /** A word that starts with a dash is never a flag's value. */
  valuesHaveNoDash: on,
  /** `-name` is `--name`, and not a row of short flags. */
  singleDash: on,
  /** The start of one listed flag stands for it. */
  abbreviated: on,
});

const file = v.strictObject({
  /** Starts with `~`, `$NAME`, `${NAME:-~/default}`, or `**` for a file of that name anywhere. */
  path: v.pipe(v.string(), v.regex(/^(?:~\/|\*\*\/|\$\w+|\$\{\w+:-~\/[^}]+\})/)),
  /** A key of `reasons`, whose words are a noun phrase. */
  holds: text,
  secret: on,
  /** It is secret only while its text matches this. */
  secretIf: v.optional(expression),
  mentions: v.optional(v.array(names)),
});

const wordLists = [
  'read',
  'test',
  'write',
  'issue',
  'destructive',
  'secret',
  'alwaysVerbs',
  'finalVerbs',
  'innerVerbs',
  'modifiers',
  'namespaces',
  'conjunctions',
  'prepositions',
  'fillers',
  'secretNouns',
  'harmlessNouns',
] as const;

export const lexiconSchema = v.strictObject(v.entriesFromList(wordLists, nameLines));

/** Every key that is present must hold. With `flag`, `value` is that flag's; without, any argument's. */
const sign = v.strictObject({
  warning: v.picklist(warnings),
  /** Globs for `service:action`, without dashes or spaces. */
  operations: v.optional(nameLines),
  flag: v.optional(expression),
  value: v.optional(expression),
  /** Only where the call takes something away, or only where it does not. */
  only: v.optional(v.picklist(['removing', 'adding'])),
});

export const grammarSchema = v.strictObject({
  programs: v.array(text),
  /** The name in operations and rules, when it is not the first program's. */
  cli: v.optional(text),
  launchers: v.optional(patterns),
  scope: v.optional(v.array(v.picklist(scopeKeys))),
  /** Its first word is a service and never a verb, so that a rule with a verb there is a mistake. */
  serviceFirst: on,
  /** Names of one service, which a rule for any of them covers. */
  sameServices: v.optional(v.array(v.array(text))),
  flags,
  /** Other spellings of a command's last word, as in `"repo rm": "remove"`. Operations get the usual one. */
  synonyms: v.optional(v.record(names, text)),
  commands: v.array(command),
  /** Words that it adds to the shared lexicon, or gives another meaning. */
  lexicon: v.optional(v.partial(lexiconSchema)),
  /** Names that mislead, by service (without dashes, or `*`) and effect. */
  exceptions: v.optional(v.record(text, v.record(effect, nameLines))),
  /** The flags whose values a call acts on, those that decide an approval, and those that hold code. */
  shown: v.optional(
    v.strictObject({ targets: v.optional(expression), details: v.optional(expression), code: v.optional(expression) }),
  ),
  warnings: v.optional(v.array(sign)),
  /** The flags whose values are local files, also in a list and after `KEY=`. */
  fileFlags: v.optional(v.strictObject({ read: expression, write: expression })),
  files: v.optional(v.array(file)),
  /** Globs for the variables that hold its credentials. */
  secretVariables: v.optional(nameLines),
  reasons: v.optional(v.record(text, v.strictObject({ en: text, zh: text }))),
  /** Data for the provider's own code. */
  own: v.optional(v.unknown()),
});

export type GrammarData = Omit<v.InferOutput<typeof grammarSchema>, 'own'>;
export type Lexicon = v.InferOutput<typeof lexiconSchema>;
export type CommandPattern = v.InferOutput<typeof command>;
export type Condition = v.InferOutput<typeof condition>;
