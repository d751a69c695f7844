import * as v from 'valibot';
import { expect, test } from 'vitest';
import filePrograms from '../../../grammars/file-programs.json' with { type: 'json' };
import { fileProgramsSchema } from '../../../src/classify/protection/schema.ts';

test('grammars/file-programs.json fits its schema', () => {
  expect(v.safeParse(fileProgramsSchema, filePrograms).issues).toBeUndefined();
});
