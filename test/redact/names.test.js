import * as v from 'valibot';
import { expect, test } from 'vitest';
import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { isScriptFlag } from '../../src/redact/names.ts';
import { listNames } from '../../src/text/lists.ts';

const text = v.optional(v.string());
const lists = 'words endings unsureWords identifiers scripts harmless descriptors scriptFlags readers'.split(' ');
const usage = { when: text, also: text, flags: text, accounts: text, pairs: text, except: text };
const schema = v.strictObject({
  hint: v.string(),
  ...Object.fromEntries(lists.map((name) => [name, v.array(v.string())])),
  programs: v.array(v.strictObject({ names: v.string(), ...usage, operand: v.optional(v.number()) })),
  shapes: v.array(
    v.strictObject({ name: v.string(), hint: v.string(), exactCase: v.optional(v.literal(true)), pattern: v.string() }),
  ),
});

test('secrets.json has no misspelt key', () => {
  expect(v.safeParse(schema, secrets).issues).toBeUndefined();
});

test("a shape's hint is in lower case, like the text that it is tried on", () => {
  expect(secrets.shapes.filter(({ hint }) => /(?<!\\)[A-Z]/.test(hint))).toEqual([]);
});

test('a program has a name that is looked for in text', () => {
  const names = listNames(secrets.programs.map((program) => program.names));
  expect(names.filter((name) => !/^[a-z\d][\w-]{1,19}$/.test(name))).toEqual([]);
});

test('every name that takes a script is known as one', () => {
  expect(listNames(secrets.scriptFlags).filter((name) => !isScriptFlag(`-${name}`))).toEqual([]);
});

test('the hint matches every name, so that none is passed over', () => {
  const { words, endings, unsureWords, identifiers, scripts, hint } = secrets;
  const names = listNames([words, endings, unsureWords, identifiers, scripts].flat());
  expect(names.filter((name) => !new RegExp(hint).test(name))).toEqual([]);
});
