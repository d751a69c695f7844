import * as v from 'valibot';
import { expect, test } from 'vitest';
import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { aliyun, filePrograms, grammars } from '../../src/grammar/data.ts';
import { foldName, listNames } from '../../src/grammar/names.ts';
import { aliyunSchema, fileProgramsSchema, grammarSchema, secretsSchema } from '../../src/grammar/schema.ts';

test.each([
  ...grammars.map((grammar) => [grammar.programs[0], grammar === aliyun ? aliyunSchema : grammarSchema, grammar]),
  ['secrets', secretsSchema, secrets],
  ['file programs', fileProgramsSchema, filePrograms],
])('the %s grammar fits its schema', (_, schema, data) => {
  expect(v.safeParse(schema, data).issues?.map((issue) => `${v.getDotPath(issue)}: ${issue.message}`)).toBeUndefined();
});

test('a verb is of one kind only', () => {
  const { read, test: tests, write, issue, destructive, secret } = aliyun.lexicon;
  const verbs = listNames([...read, ...tests, ...write, ...issue, ...destructive, ...secret]);
  expect(verbs.filter((verb, index) => verbs.indexOf(verb) !== index)).toEqual([]);
});

test('products with exceptions are written in lower case without dashes', () => {
  expect(Object.keys(aliyun.exceptions).filter((product) => product !== foldName(product))).toEqual([]);
});

test('every secret name contains the hint that text is first searched for', () => {
  const hint = new RegExp(secrets.hint, 'i');
  expect(listNames([...secrets.words, ...secrets.endings]).filter((name) => !hint.test(name))).toEqual([]);
});
