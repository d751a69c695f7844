import * as v from 'valibot';
import { effects } from '../model/risk.ts';
import { type ScopeKey, scopeKeys } from '../model/scope.ts';
import { between, choice, decision, described, notList, section, text } from './fields.ts';

const names = oneOrMore(text);
const limitTo = (key: ScopeKey) => v.optional(described(`Only operations with this ${key}.`, names));
const scope = Object.fromEntries(scopeKeys.map((key) => [key, limitTo(key)])) as Record<
  ScopeKey,
  ReturnType<typeof limitTo>
>;

const ruleSchema = section({
  match: described('Globs for the CLI and the words that name an operation.', names),
  effect: v.optional(described('Only operations with this effect.', oneOrMore(choice(effects)))),
  warned: v.optional(described('Only operations with a warning, or only those without one.', v.boolean())),
  ...scope,
  agent: v.optional(described('Only calls by the agent with this id.', names)),
  arguments: v.optional(described('Only calls with these flags and values.', notList(v.record(text, names)))),
  script: v.optional(
    described(
      'Only calls made by the script with this digest, which "cloud-hitl trust" prints.',
      oneOrMore(v.pipe(text, v.toLowerCase(), v.regex(/^sha256:[\da-f]{64}$/, 'a digest from "cloud-hitl trust"'))),
    ),
  ),
  decision: described('What happens to a matching operation.', decision),
  approvers: v.optional(described('The group under "approvers" that must agree.', text)),
  approvals: v.optional(
    described('How many of that group must agree.', v.pipe(between(1, 100), v.integer('a whole number'))),
  ),
  reason: v.optional(described('Shown to the person and the agent.', v.nullable(v.pipe(v.string(), v.trim())))),
});

export const rulesSchema = v.pipe(v.array(ruleSchema), v.maxLength(10_000, 'at most 10000 rules'));

export type Rule = v.InferOutput<typeof ruleSchema>;

function oneOrMore<Item extends v.GenericSchema>(item: Item) {
  const list = v.pipe(v.array(item), v.nonEmpty('at least one item'));
  // A union would report both of its branches' complaints.
  return v.lazy((input) => (Array.isArray(input) ? list : item));
}
