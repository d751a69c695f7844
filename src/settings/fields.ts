import * as v from 'valibot';
import { isRecord } from '../model/record.ts';
import { isTrustedUrl } from './url.ts';

export const decision = choice(['allow', 'ask', 'deny']);

export const text = v.pipe(v.string(), v.trim(), v.nonEmpty('text that is not empty'));

export const serviceUrl = v.pipe(
  text,
  v.check(isTrustedUrl, 'an https address, or http on loopback, with no user name or password'),
);

/** OpenClaw turns a reference into a string before the plugin sees it. The standalone CLI sees the reference itself. */
export const secret = v.union(
  [text, v.object({ source: v.string(), provider: v.optional(v.string()), id: v.string() })],
  'text or a secret reference with "source" and "id"',
);

export type SecretSetting = v.InferOutput<typeof secret>;

type Like<Schema extends v.GenericSchema> = v.GenericSchema<v.InferInput<Schema>, v.InferOutput<Schema>>;

/** An object with these keys and no others. The message of an issue about another key lists the known ones. */
export function section<Entries extends v.ObjectEntries>(
  entries: Entries,
): Like<v.StrictObjectSchema<Entries, string>> {
  return notList(v.strictObject(entries, Object.keys(entries).join(', ')));
}

/** Valibot takes a list for an object, so `"hitl": []` would quietly restore every default. */
export function notList<Schema extends v.GenericSchema>(schema: Schema): Like<Schema> {
  return v.pipe(v.custom(isRecord, 'an object'), schema);
}

/** One of a few words, in any letter case. */
export function choice<const Word extends string>(words: readonly Word[]): v.GenericSchema<Word> {
  const tidy = v.transform((input: unknown) => (typeof input === 'string' ? input.trim().toLowerCase() : input));
  return v.pipe(v.any(), tidy, v.picklist(words));
}

export function between(minimum: number, maximum: number): v.GenericSchema<number> {
  const expected = `a number from ${minimum} to ${maximum}`;
  return v.pipe(v.number(expected), v.minValue(minimum, expected), v.maxValue(maximum, expected));
}

/** Attaches the sentence that OpenClaw's settings form shows. */
export function described<Schema extends v.GenericSchema>(description: string, schema: Schema): Like<Schema> {
  return v.pipe(schema, v.description(description));
}
