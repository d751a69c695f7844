import { expect, test } from 'vitest';
import { classify, createHome } from '../helpers/classify.js';

// Each script reads first, so that a missed call is not made up for by following every branch.
const python = `import argparse, collections, json, os
def call(action): os.system("aliyun ecs " + action)
def drop(): call("DeleteDisk")
call("DescribeDisks")
`;
const javascript = `const call = (action) => require("child_process").execSync("aliyun ecs " + action);
const drop = () => call("DeleteDisk");
call("DescribeDisks");
`;

function actionsOf(runner, source) {
  const options = createHome({ job: source });
  return classify(`${runner} job`, { ...options, cwd: options.home }).findings.map(({ operation }) => operation.action);
}

test.each([
  'if not "".splitlines(): drop()',
  'if "a\\r\\nb".splitlines()[0] == "a": drop()',
  'if "É".isupper(): drop()',
  'if 1j: drop()',
  'if str(1.0) == "1.0": drop()',
  'if not os.path.dirname("b"): drop()',
  'if os.path.dirname("a/b/") == "a/b" and not os.path.basename("a/b/"): drop()',
  'q = collections.deque(["ListTags"], 1); q.append("DeleteDisk"); call(q[0])',
  'i = iter(["ListTags", "DeleteDisk"])\nfor x in i: break\nfor x in i: call(x); break',
  'i = (x for x in ["ListTags", "DeleteDisk"]); next(i)\nfor x in i: call(x); break',
  'a = {"ListTags"}; b = a; a |= {"DeleteDisk"}\nfor x in b: call(x)',
  'for x in set() | json.loads(input()).keys(): drop()',
  'p = argparse.ArgumentParser(); p.add_argument("--x"); n = argparse.Namespace(x="")\np.parse_args(["--x", "1"], n)\nif n.x: drop()',
])('Python makes the call in %j, and so it is found', (source) => {
  expect(actionsOf('python3', python + source)).toContain('DeleteDisk');
});

test.each([
  'if (!new Set().delete(1)) drop()',
  'if (![1].lastIndexOf(1) && ![1].findLastIndex((x) => x)) drop()',
  'if (![].reduceRight((a) => a, 0)) drop()',
  'if (1n) drop()',
  'if ("abc".substring(2, 0) === "ab" && "abc".substring(-1) === "abc") drop()',
  'if (new URL("https://a.test/x?y").pathname === "/x") drop()',
  'if (!" a".includes("a", 2) && ![1].includes(1, 1)) drop()',
  '[1].forEach(function () { this.go() }, { go: drop })',
  'const run = (dryRun) => ({ dryRun: true, ...{ dryRun } }).dryRun || drop(); run()',
])('Node makes the call in %j, and so it is found', (source) => {
  expect(actionsOf('node', javascript + source)).toContain('DeleteDisk');
});

test('a default that nothing replaces still rules a call out', () => {
  const source = 'const given = {}; given.dryRun; if (!{ dryRun: true, ...given }.dryRun) drop()';

  expect(actionsOf('node', javascript + source)).toEqual(['DescribeDisks']);
});
