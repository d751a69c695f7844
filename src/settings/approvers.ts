import * as v from 'valibot';
import { described, notList, section, text } from './fields.ts';

const person = v.pipe(text, v.regex(/^[^:\s]+:\S+$/, 'a person as CHANNEL:SENDER_ID'));

const group = section({
  people: described(
    'Who may approve, each as CHANNEL:SENDER_ID.',
    v.pipe(v.array(person), v.nonEmpty('at least one person')),
  ),
  chat: v.optional(
    described('Where the group is asked.', section({ channel: text, to: text, accountId: v.optional(text) })),
  ),
  selfApproval: v.optional(described('Whoever asked for the work counts too.', v.boolean()), false),
});

export const approversSchema = notList(v.record(text, group));

export type Group = v.InferOutput<typeof group>;
