// Seeded Python and JavaScript programs that pass the names of actions around, and then call them.
import * as fc from 'fast-check';

/** EC2 has all of these, and none needs a parameter. */
const ACTIONS =
  `DescribeVpcs DescribeSubnets DescribeVolumes DescribeImages DescribeRegions DescribeAddresses DescribeTags
  DescribeSnapshots DescribeInstances DescribeHosts DescribeFleets DescribeKeyPairs DescribeRouteTables DescribeFlowLogs
  DescribeNatGateways DescribeNetworkAcls DescribeDhcpOptions DescribeVpnGateways DescribePrefixLists DescribeIpams
  DescribeBundleTasks DescribeExportTasks DescribeFpgaImages DescribeCoipPools DescribeVpcEndpoints DescribeIdFormat
  DescribeLocalGateways DescribeSecurityGroups DescribeVpnConnections DescribePlacementGroups CreateVpc AllocateAddress
  CreateDefaultVpc CreateInternetGateway DeleteKeyPair DeleteSecurityGroup ReleaseAddress DisassociateAddress`.split(
    /\s+/,
  );

// Each form is [Python, JavaScript]. $a is an action, $s one in snake case, $n any name, $v a variable that holds one,
// $l a list, $d a dictionary, $c a condition, $f a function and $b a block.
const NAMES = [
  ...times(4, ['"$a"', '"$a"']),
  ...times(8, ['$v', '$v']),
  ['$l[0]', '$l[0]'],
  ['$l[-1]', '$l.at(-1)'],
  ['l0[len(l0) // 2]', '$l[1]'],
  ['$d["a"]', '$d.a'],
  ['$d.get("c", $n)', '($d.c ?? $n)'],
  ['$d["a" if $c else "b"]', '$d[$c ? "a" : "b"]'],
  ['($n if $c else $n)', '($c ? $n : $n)'],
  ['($c and $n or $n)', '($c && $n || $n)'],
  ['f"{$v}"', '`${$v}`'],
  ['("%s" % $n)', '"".concat($n)'],
  ['"{0}{x}".format($n, x="")', '[$n, ""].join("")'],
  ['(" " + $n).strip()', '(" " + $n).trim()'],
  ['("x " + $n).split()[1]', '("x " + $n).split(" ")[1]'],
  ['("xx" + $n)[2:]', '("xx" + $n).slice(2)'],
  ['box.name', 'box.name'],
  ['box.current', 'box.current'],
  ['box.swap($n)', 'box.swap($n)'],
  ['$f($n)', '$f($n)'],
  ['$f(p=$n)', '$f.call(null, $n)'],
  ['(lambda x, y=$n: x if $c else y)($n)', '((x, y = $n) => ($c ? x : y))($n)'],
  ['lib.second(*$l)', 'lib.second(...$l)'],
  ['lib.pick(**$d)', 'lib.pick($d)'],
  ['lib.last($l)', 'lib.last($l)'],
  ['sorted($l)[0]', '[...$l].sort()[0]'],
  ['[x for x in $l if $c or True][-1]', '$l.filter(() => $c || true).pop()'],
  ['next(iter($d.values()))', 'Object.values($d)[0]'],
  ['lib.remembered($n)', 'lib.remembered($n)'],
];
const HIDDEN_NAMES = [
  ['json.loads(json.dumps($n))', 'JSON.parse(JSON.stringify($n))'],
  ['$n[::-1][::-1]', 'atob(btoa($n))'],
];
const CONDITIONS = [
  ...times(5, ['coin()', 'coin()']),
  ['$v == $v', '$v === $v'],
  ['$v != "$a"', '$v !== "$a"'],
  ['$v in $l', '$l.includes($v)'],
  ['"c" in $d', '"c" in $d'],
  ['not $c and $c', '!($c) && $c'],
  ['($c or not $c)', '($c || !($c))'],
  ['len($l) > 2', '$l.length > 2'],
  ['$v.startswith("Describe")', '$v.startsWith("Describe")'],
  ['sys.argv[1] == "list"', 'process.argv[2] === "list"'],
  ['flag', 'flag'],
];
const CALLS = [
  ['subprocess.run(["aliyun", "ecs", $n])', 'cp.spawnSync("aliyun", ["ecs", $n]);'],
  ['os.system("aliyun ecs " + $n)', 'cp.execSync("aliyun ecs " + $n);'],
  ['lib.cli("ecs", $n)', 'lib.cli("ecs", $n);'],
  ['subprocess.call(["aliyun", "ecs"] + $l[:1])', 'cp.execFileSync("aliyun", ["ecs"].concat($l.slice(0, 1)));'],
  ['box.call()', 'box.call();'],
  ['lib.sdk(client, $n)', 'client.request($n, {});'],
  ['client.$s()', 'lib.sdk({ client, name: $n });'],
];
const SIMPLE = [
  ...CALLS,
  ...CALLS,
  ...times(6, ['$v = $n', '$v = $n;']),
  ['$v, $v = $n, $n', '[$v, $v] = [$n, $n];'],
  ['$v, *_ = $l', '({ b: $v } = $d);'],
  ['flag = $c', 'flag = $c;'],
  ['$l.append($n)', '$l.push($n);'],
  ['$l.insert(0, $n)', '$l.unshift($n);'],
  ['$l += [$n]', '$l = [...$l, $n];'],
  ['$l[0] = $n', '$l[0] = $n;'],
  ['$l.reverse()', '$l.reverse();'],
  ['l0.append(l0.pop(0))', 'l0.push(l0.shift());'],
  ['$l = $l', '$l = $l;'],
  ['$l = [$n, $n]', '$l = [$n, $n];'],
  ['$l[:1] = [$n]', '$l.splice(0, 1, $n);'],
  ['lib.change($l, $n)', 'lib.change($l, $n);'],
  ['$d["a"] = $n', '$d.a = $n;'],
  ['$d.setdefault("c", $n)', '$d.c ??= $n;'],
  ['$d.update(b=$n)', 'Object.assign($d, { b: $n });'],
  ['$d = {**$d, "a": $n}', '$d = { ...$d, a: $n };'],
  ['$d = $d', '$d = $d;'],
  ['$d.pop("c", None)', 'delete $d.c;'],
  ['box.name = $n', 'box.name = $n;'],
  ['box = lib.Child($n)', 'box = new lib.Child($n);'],
  ['later.append(lambda: lib.cli("ecs", $n))', 'later.push(() => lib.cli("ecs", $n));'],
  ['atexit.register(lambda: lib.cli("ecs", $n))', 'setTimeout(() => lib.cli("ecs", $n));'],
  ['pool.submit(lib.cli, "ecs", $n).result()', 'Promise.resolve($n).then((x) => lib.cli("ecs", x));'],
  ['if $c: raise ValueError()', 'if ($c) throw new Error();'],
  ['$f($n)', '$f($n);'],
];
const JUMPS = {
  loop: [
    ['if $c: break', 'if ($c) break;'],
    ['if $c: continue', 'if ($c) continue;'],
  ],
  function: [['if $c: return $n', 'if ($c) return $n;']],
};
const COMPOUND = [
  ['if $c:$b', 'if ($c) {$b}'],
  ['if $c:$b\nelif $c:$b\nelse:$b', 'if ($c) {$b} else if ($c) {$b} else {$b}'],
  ['for $v in list($l)[:3]:$L', 'for ($v of $l.slice(0, 3)) {$L}'],
  ['for _ in range(3):$L', 'for (let i = 0; i < 3; i++) {$L}'],
  ['while coin():$L\nelse:$b', 'do {$L} while (coin());'],
  ['for _, $v in list($d.items()):$L', 'Object.entries($d).forEach(([, x]) => { $v = x;$F});'],
  ['try:$b\nexcept ValueError:$b', 'try {$b} catch {$b}'],
  ['try:$b\nfinally:$b', 'try {$b} finally {$b}'],
  ['with contextlib.suppress(ValueError):$b', '(async () => { await null;$F})().catch(() => {});'],
  ['match $v:\n case "$a": pass\n case _:$b', 'switch ($v) { case "$a": case $v: $b default: $b }'],
];

const STATE = 'v0, v1, v2, l0, l1, d0, d1, box, flag';
const STARTS = [
  `import atexit, boto3, contextlib, json, os, random, subprocess, sys, lib
from concurrent.futures import ThreadPoolExecutor
client = boto3.client("ec2", region_name="us-east-1", endpoint_url="$url", aws_access_key_id="$key", aws_secret_access_key="made-up")
def coin(): return random.random() < 0.5
pool, later, flag, box = ThreadPoolExecutor(1), [], False, lib.Box("$a")
v0, v1, v2, l0, l1 = "$a", "$a", "$a", ["$a", "$a"], ["$a", "$a"]
d0, d1 = {"a": "$a", "b": "$a"}, dict(a="$a", b="$a")`,
  `const cp = require("node:child_process"), lib = require("./lib"), { RPCClient } = require("@alicloud/pop-core");
const client = new RPCClient({ endpoint: "$url", apiVersion: "1", accessKeyId: "$key", accessKeySecret: "made-up" });
const coin = () => Math.random() < 0.5, later = [];
let flag = false, box = new lib.Box("$a"), v0 = "$a", v1 = "$a", v2 = "$a", l0 = ["$a", "$a"], l1 = ["$a", "$a"];
let d0 = { a: "$a", b: "$a" }, d1 = { a: "$a", b: "$a" };`,
];
const ENDS = ['for each in list(later): each()', 'later.forEach((each) => each());'];

export const LIBRARIES = [
  `import re, subprocess
seen = {}
def cli(*words): subprocess.run(["aliyun", *words])
def sdk(client, name): getattr(client, re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower())()
def second(first, then, *rest): return then
def pick(a, b, **rest): return rest.get("c", b)
def last(items): return items[0] if len(items) == 1 else last(items[1:])
def change(items, name): items[-1] = name
def remembered(name): return seen.setdefault("name", name)
class Box:
    product = "ecs"
    def __init__(self, name): self.name = name
    @property
    def current(self): return self.name
    def swap(self, name):
        old, self.name = self.name, name
        return old
    def call(self): cli(self.product, self.current)
class Child(Box):
    def __init__(self, name):
        super().__init__(name)
        self.first = name
    def call(self):
        super().call()
        cli("ecs", self.first)
`,
  `const { execFileSync } = require("child_process");
const seen = new Map();
const cli = (...words) => execFileSync("aliyun", words);
const last = (items) => (items.length === 1 ? items[0] : last(items.slice(1)));
class Box {
  product = "ecs";
  constructor(name) { this.name = name; }
  get current() { return this.name; }
  swap(name) { const old = this.name; this.name = name; return old; }
  call() { cli(this.product, this.current); }
}
class Child extends Box {
  constructor(name) { super(name); this.first = name; }
  call() { super.call(); cli("ecs", this.first); }
}
module.exports = {
  cli, last, Box, Child,
  async sdk({ client, name }) { await client.request(name, {}); },
  second: (first, then) => then,
  pick: ({ b, c = b }) => c,
  change(items, name) { items[items.length - 1] = name; },
  remembered(name) { if (!seen.has("name")) seen.set("name", name); return seen.get("name"); },
};
`,
];

/** A program in Python (0) or JavaScript (1). Its SDK client talks to `url`, and signs as `key`. */
export async function createProgram(language, seed, { url, key }) {
  const numbers = await fc.sample(fc.nat(99_999), { seed, numRuns: 600, unbiased: true });
  let [drawn, actions, functions] = [0, seed, 0];
  const draw = (options) => options[numbers[drawn++ % numbers.length] % options.length];
  const action = () => ACTIONS[actions++ % ACTIONS.length];
  const fill = (template, depth, jumps = []) =>
    template.replaceAll(/\$(url|key|[asnvldcfbLF])/g, (_, kind) => {
      const form = (forms) => fill(draw(forms)[language], depth + 1);
      const simple = {
        url: () => url,
        key: () => key,
        a: action,
        s: () =>
          action()
            .replaceAll(/(?<=.)[A-Z]/g, '_$&')
            .toLowerCase(),
        n: () => form(depth > 3 ? NAMES.slice(0, 12) : seed % 5 === 0 ? [...NAMES, ...HIDDEN_NAMES] : NAMES),
        c: () => form(depth > 3 ? CONDITIONS.slice(0, 5) : CONDITIONS),
        v: () => draw(['v0', 'v1', 'v2']),
        l: () => draw(['l0', 'l1']),
        d: () => draw(['d0', 'd1']),
        f: () => `f${draw([0, 1, 2]) % functions}`,
      };
      const inner = { b: jumps, L: [...jumps, ...JUMPS.loop], F: JUMPS.function }[kind];
      return inner
        ? block(depth + 1, inner, draw([1, 2, 3]))
            .replaceAll(/^/gm, '  ')
            .replace(/^/, '\n')
        : simple[kind]();
    });
  const block = (depth, jumps, length) =>
    Array.from({ length }, () => {
      const forms = depth < 2 && draw([true, false, false]) ? COMPOUND : [...SIMPLE, ...times(3, jumps).flat()];
      return fill(draw(forms)[language], depth, jumps);
    }).join('\n');

  const parts = [fill(STARTS[language], 0), ['def f0(p): return p', 'function f0(p) { return p; }'][language]];
  for (functions = 1; functions < 3; functions++) {
    const name = `f${functions}`;
    const templates = [
      `def ${name}(p):\n  global ${STATE}$b\n  return p if $c else $n`,
      `function ${name}(p) {$b\n return $c ? p : $n; }`,
    ];
    parts.push(fill(templates[language], 0, JUMPS.function));
  }
  return [...parts, block(0, [], 6), fill(draw(CALLS)[language], 0), ENDS[language], ''].join('\n');
}

function times(count, item) {
  return Array.from({ length: count }, () => item);
}
