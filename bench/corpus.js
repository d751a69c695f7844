// Seeded, distinct commands of the kind that agents write: a few lines, with comments, continuations and pipes.

const regions = ['cn-hangzhou', 'cn-beijing', 'cn-shanghai', 'cn-shenzhen', 'ap-southeast-1', 'eu-central-1'];
const comments = [
  'Find what is running',
  'Check the state first',
  "Don't touch production",
  '查询实例状态',
  'Save the result for the report',
  'Step 2: apply the change',
];
const filters = [
  "jq -r '.Instances.Instance[].InstanceId'",
  "jq '.TotalCount'",
  'head -n 40',
  'grep -i running',
  'python3 -m json.tool',
];

const reads = [
  ({ id }) => ['ecs describe-instances', `--instance-ids '["i-${id}"]'`, '--page-size 50'],
  ({ id }) => ['ecs DescribeDisks', `--InstanceId i-${id}`, '--output cols=DiskId,Size rows=Disks.Disk[]'],
  ({ id }) => ['rds describe-db-instance-attribute', `--db-instance-id rm-${id}`],
  ({ id }) => ['vpc describe-vswitches', `--vpc-id vpc-${id}`, '--user-agent Agent/ops'],
  ({ id }) => [`cs GET /clusters/c${id}/nodes`],
  ({ id }) => [
    'cms describe-metric-list',
    '--namespace acs_ecs_dashboard',
    '--metric-name CPUUtilization',
    `--dimensions '[{"instanceId":"i-${id}"}]'`,
  ],
  ({ id }) => [`oss ls oss://logs-${id}/2026/`, '--limited-num 100'],
  ({ id }) => ['ram list-policies-for-user', `--user-name app-${id}`],
];

const changes = [
  ({ id }) => [
    'ecs run-instances',
    '--instance-type ecs.g7.large',
    `--image-id m-${id}`,
    `--security-group-id sg-${id}`,
    '--password "$PASSWORD"',
    '--amount 2',
  ],
  ({ id }) => ['ecs DeleteInstance', `--InstanceId i-${id}`, '--Force true'],
  ({ id }) => [
    'ecs authorize-security-group',
    `--security-group-id sg-${id}`,
    '--port-range 443/443',
    '--source-cidr-ip 10.0.0.0/8',
  ],
  ({ id }) => [
    'rds create-account',
    `--db-instance-id rm-${id}`,
    '--account-name app',
    `--account-password 'Pw-${id}'`,
  ],
  ({ id }) => [`cs PUT /api/v2/clusters/c${id}`, `--body '{"name":"web-${id}","deletion_protection":true}'`],
  ({ id }) => [`oss cp ./dist oss://site-${id}/`, '-r', '-u'],
];

const ordinary = [
  ({ id }) => `git fetch origin && git log --oneline -n 15 origin/fix-${id} -- src/`,
  ({ id }) => `grep -rn "request-${id}" logs/ | sort | uniq -c | sort -rn | head -n 20`,
  ({ id }) =>
    `curl -sS -H 'Accept: application/json' \\\n  "https://status.example.com/api/checks/${id}" | jq '.status'`,
  ({ id }) => `mkdir -p out/${id} && tar -czf out/${id}/site.tgz public/ && ls -lh out/${id}`,
  ({ id }) => `cat > notes-${id}.md <<'EOF'\n# Findings\n\nDisk use is at 82%, and the nightly job ran twice.\nEOF`,
  ({ id }) => `for file in reports/${id}/*.csv; do\n  echo "$file: $(wc -l < "$file") rows"\ndone`,
  ({ id }) => `python3 -c "import json; print(len(json.load(open('data-${id}.json'))))"`,
  ({ id }) => `docker ps --filter name=web-${id} --format '{{.Names}} {{.Status}}' 2>/dev/null || echo none`,
];

const settings = [
  (call) => call,
  (call) => call,
  (call, { pick }) => `${call} | ${pick(filters)}`,
  (call, { id }) => `${call} > result-${id}.json 2>&1`,
  (call) => `RESULT=$(${call})\necho "$RESULT" | jq .`,
  (call) => `if ${call}; then\n  echo "done"\nelse\n  echo "failed" >&2\nfi`,
  (call) => `for region in cn-hangzhou cn-beijing; do\n  ${call.replace(/--region \S+/, '--region "$region"')}\ndone`,
];

/** A third have no cloud call, and one in fifty is a script of up to 10 KB. With `readsOnly`, all are cloud reads. */
export function createCommands(count, { seed = 1, readsOnly = false } = {}) {
  const random = createRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const step = (isCloud, isFirst) => {
    const tools = { pick, id: Math.floor(random() * 2 ** 32).toString(36) };
    const comment = random() < 0.45 ? `# ${pick(comments)}\n` : '';
    if (!isCloud || (!isFirst && random() < 0.25)) {
      return comment + pick(ordinary)(tools);
    }

    const words = [...pick(readsOnly || random() < 0.7 ? reads : changes)(tools), `--region ${pick(regions)}`];
    return comment + pick(settings)(`aliyun ${words.join(random() < 0.5 ? ' \\\n  ' : ' ')}`, tools);
  };

  return Array.from({ length: count }, () => {
    const isCloud = readsOnly || random() < 2 / 3;
    const length = random() < 0.02 ? 1000 * 9.7 ** random() : 330 * random() ** 1.2;
    let command = step(isCloud, true);
    while (command.length < length) {
      command += `\n${step(isCloud, false)}`;
    }

    return command;
  });
}

function createRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
