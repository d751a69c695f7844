import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { programsSchema, wrappersSchema } from '../../../src/shell/programs/schema.ts';

test.each([
  ['wrappers', wrappersSchema],
  ['programs', programsSchema],
])('grammars/%s.json fits its schema', (name, schema) => {
  const data = JSON.parse(readFileSync(new URL(`../../../grammars/${name}.json`, import.meta.url), 'utf8'));
  expect(v.safeParse(schema, data).issues).toBeUndefined();
});
