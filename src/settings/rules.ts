import * as v from 'valibot';
import { findRuleFault } from '../policy/rules/faults.ts';
import { choice, decision, described, notList, section, text } from './fields.ts';

export const effectNames = ['read', 'write', 'destructive', 'secret', 'unknown'] as const;

const ruleSchema = section({
  match: described('Globs for the CLI, service and action, such as "aliyun rds Delete*".', oneOrMore(text)),
  effect: v.optional(described('Only operations with this effect.', oneOrMore(choice(effectNames)))),
  profile: v.optional(described('Only calls made with this profile.', oneOrMore(text))),
  region: v.optional(described('Only calls to this region.', oneOrMore(text))),
  agent: v.optional(described('Only calls by the agent with this id.', oneOrMore(text))),
  arguments: v.optional(described('Only calls with these flags and values.', notList(v.record(text, oneOrMore(text))))),
  decision: described('What happens to a matching operation.', decision),
  reason: v.optional(described('Shown to the person and the agent.', v.nullable(v.pipe(v.string(), v.trim())))),
});

const effectiveRule = v.pipe(
  ruleSchema,
  v.rawCheck(({ dataset, addIssue }) => {
    const fault = dataset.typed ? findRuleFault(dataset.value) : undefined;
    if (fault !== undefined) {
      addIssue({ message: `can never apply: ${fault}${fault.endsWith('?') ? '' : '.'}` });
    }
  }),
);

export const rulesSchema = v.pipe(v.array(effectiveRule), v.maxLength(10_000, 'at most 10000 rules'));

export type Rule = v.InferOutput<typeof ruleSchema>;

function oneOrMore<Item extends v.GenericSchema>(item: Item) {
  const list = v.pipe(v.array(item), v.nonEmpty('at least one item'));
  // A union would report both of its branches' complaints.
  return v.lazy((input) => (Array.isArray(input) ? list : item));
}
