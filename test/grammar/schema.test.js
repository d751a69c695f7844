import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import lexicon from '../../grammars/lexicon.json' with { type: 'json' };
import { foldName } from '../../src/grammar/names.ts';
import { grammarSchema, lexiconSchema } from '../../src/grammar/schema.ts';
import { guards } from '../../src/hosts/list.ts';
import { say } from '../../src/model/reason.ts';
import { providers } from '../../src/providers/list.ts';
import { listNames } from '../../src/text/lists.ts';

const grammars = [...providers.flatMap((provider) => provider.grammars), ...guards.map(({ grammar }) => grammar)];
const listIssues = (schema, data) =>
  v.safeParse(schema, data).issues?.map((issue) => `${v.getDotPath(issue)}: ${issue.message}`);

describe.each(grammars.map((grammar) => [grammar.programs[0], grammar]))(
  'the %s grammar',
  (_, { because, ...data }) => {
    test('fits the schema', () => {
      expect(listIssues(grammarSchema, data)).toBeUndefined();
    });

    test('has words for every reason that it names', () => {
      const names = [...data.commands.map(({ reason }) => reason), ...(data.files ?? []).map(({ holds }) => holds)];
      const reasons = names.filter(Boolean).map((name) => (name.includes('.') ? { code: name } : because(name)));
      expect(reasons.filter((reason) => say(reason) === reason.code)).toEqual([]);
    });

    test('has the same values in both languages of each sentence', () => {
      const names = (text) => String(text.match(/\{\w+\}/g)?.toSorted());
      const isFaulty = ({ en, zh }) => names(en) !== names(zh) || !/\p{Script=Han}/u.test(zh);
      expect(Object.values(data.reasons ?? {}).filter(isFaulty)).toEqual([]);
    });

    test('writes its patterns in lower case, since no other could match', () => {
      const patterns = data.commands.flatMap(({ command, when = [] }) => [
        command,
        ...when.flatMap(({ some, only, none }) => some ?? only ?? none),
      ]);
      expect(patterns.filter((pattern) => pattern !== pattern.toLowerCase())).toEqual([]);
    });

    test('writes services with exceptions in lower case without dashes', () => {
      expect(Object.keys(data.exceptions ?? {}).filter((service) => service !== foldName(service))).toEqual([]);
    });
  },
);

test('no two grammars name one program', () => {
  const programs = grammars.flatMap((grammar) => grammar.programs);
  expect(programs.filter((program, index) => programs.indexOf(program) !== index)).toEqual([]);
});

test('the shared lexicon fits its schema, and a verb is of one kind only', () => {
  const verbs = listNames(['read', 'test', 'write', 'issue', 'destructive', 'secret'].flatMap((kind) => lexicon[kind]));
  expect(listIssues(lexiconSchema, lexicon)).toBeUndefined();
  expect(verbs.filter((verb, index) => verbs.indexOf(verb) !== index)).toEqual([]);
});
