import { expect, test } from 'vitest';
import { classify } from '../helpers/classify.js';

const url = 'https://ecs.aliyuncs.com/';
const reasonsOf = (command) => classify(command).findings.map(({ operation }) => operation.why.code);

test.each([
  `curl -d a=b ${url}`,
  `wget --post-data=a ${url}`,
  `http post ${url}`,
  `http ${url} a=b`,
  `xh ${url} a:=1`,
  `https ${url} a@a.json`,
])('%s may change something', (command) => {
  expect(reasonsOf(command)).toEqual(['request.changing']);
});

test.each([
  `curl -G -d a=b ${url}`,
  `wget -d ${url}`,
  `http ${url} a==b Accept:text/plain`,
  `http -a me@example.com --timeout=5 ${url}?a=b`,
])('%s only reads', (command) => {
  expect(reasonsOf(command)).toEqual([]);
});
