import { mkdirSync, writeFileSync } from 'node:fs';
import { createChecker } from '../../dist/index.js';
import { median, show, time } from '../timing.js';

const LINES = 2000;
const TARGET = 100;

const LANGUAGES = {
  Python: {
    command: 'python3 main.py',
    ending: 'py',
    library: `import json, subprocess
def call(product, action, **parameters):
    words = ["aliyun", product, action]
    for name, value in parameters.items():
        words += [f"--{name}", str(value)]
    return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
`,
    start: (others) => `from cloud import call\n${others.map((name) => `import ${name}\n`).join('')}`,
    step: (index) => `
def report_${index}(region):
    """Lists what is unused in one region."""
    rows = []
    try:
        reply = call("ecs", "DescribeThings${index}", RegionId=region, PageSize=50)
    except ValueError as error:
        print(f"Step ${index} failed: {error}")
        return rows
    for item in reply.get("Items", []):
        if item["Status"] != "InUse" and not item.get("Tags"):
            rows.append({"id": item["Id"], "name": item["Name"].strip().lower()})
    for row in sorted(rows, key=lambda each: each["name"]):
        print("%s\\t%s" % (row["id"], row["name"]))
    return rows

report_${index}("cn-beijing")
`,
  },
  JavaScript: {
    command: 'node main.js',
    ending: 'js',
    library: `const { execFileSync } = require('node:child_process');
exports.call = (product, action, parameters) => {
  const flags = Object.entries(parameters).flatMap(([name, value]) => ['--' + name, String(value)]);
  return JSON.parse(execFileSync('aliyun', [product, action, ...flags]));
};
`,
    start: (others) =>
      `const { call } = require('./cloud');\n${others.map((name) => `require('./${name}');\n`).join('')}`,
    step: (index) => `
/** Lists what is unused in one region. */
function report${index}(region) {
  let reply;
  try {
    reply = call('ecs', 'DescribeThings${index}', { RegionId: region, PageSize: 50 });
  } catch (error) {
    console.error(\`Step ${index} failed: \${error.message}\`);
    return [];
  }
  const rows = reply.Items.filter((item) => item.Status !== 'InUse' && !item.Tags);
  for (const row of rows.map((item) => ({ id: item.Id, name: item.Name.trim().toLowerCase() }))) {
    console.log(row.id + '\\t' + row.name);
  }
  return rows;
}
report${index}('cn-beijing');
`,
  },
};

/** A warm verdict on a script of 2,000 lines that imports 500 more. Every line is reached. */
export function measure() {
  const check = createChecker();
  return Object.entries(LANGUAGES).flatMap(([name, { command, ending, library, start, step }]) => {
    const cwd = `${process.cwd()}/${name}`;
    const count = Math.ceil(LINES / (step(0).split('\n').length - 1));
    const steps = (from, length) => Array.from({ length }, (_, index) => step(from + index)).join('');
    const calls = count + Math.ceil(count / 4);
    mkdirSync(cwd);
    writeFileSync(`${cwd}/cloud.${ending}`, library);
    writeFileSync(`${cwd}/extra.${ending}`, start([]) + steps(count, calls - count));
    writeFileSync(`${cwd}/main.${ending}`, start(['extra']) + steps(0, count));
    const { decision, operations } = check(command, { cwd });
    if (decision !== 'allow' || operations.length !== calls) {
      throw new Error(`Expected ${calls} reads to pass, but got ${decision} with ${operations.length} operations.`);
    }

    // A comment that differs each time makes it a text that was never parsed.
    const judge = (comment) => {
      writeFileSync(
        `${cwd}/main.${ending}`,
        `${start(['extra'])}${steps(0, count)}${ending === 'py' ? '#' : '//'} ${comment}`,
      );
      return time(() => check(command, { cwd }));
    };
    const rounds = Array.from({ length: 40 }, (_, round) => [judge(round), judge(round)]).slice(10);
    return ['a new script', 'the same again'].map((kind, index) => {
      const ms = median(rounds.map((round) => round[index]));
      return { measure: `${name}, ${calls} calls, ${kind}`, ours: show(ms), target: show(TARGET), met: ms < TARGET };
    });
  });
}
