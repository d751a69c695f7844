import { Session } from 'node:inspector/promises';
import { createChecker } from '../../dist/index.js';
import { createCommands } from '../corpus.js';
import { median, show, time } from '../timing.js';

const sizes = [190, 1900, 19_000, 190_000, 1_900_000];
const realistic = createCommands(12_000, { seed: 6 });

const shapes = {
  'Realistic script': (size) => repeat(size, (index) => `${realistic[index].length < 400 ? realistic[index] : 'ls'}\n`),
  'Many calls': (size) =>
    repeat(size, (index) => `aliyun ecs DeleteInstance --InstanceId i-${index} --Password pw-${index}\n`),
  'Many arguments': (size) => `aliyun ecs StopInstances${repeat(size, (index) => ` --InstanceId.${index} i-${index}`)}`,
  'Variables and branches': (size) =>
    `${repeat(size, (index) => `if [ -f f${index} ]; then v${index}=a; fi\n`)}aliyun ecs DescribeRegions`,
  'Additions to a variable': (size) =>
    `${repeat(size, (index) => `ids+=" --InstanceId i-${index}"\n`)}aliyun ecs DescribeRegions`,
  'One JSON body': (size) =>
    `aliyun cs POST /clusters --body '[${repeat(size, (index) => `{"name":"n${index}","password":"secret-${index}"},`)}{}]'`,
  'A here-document': (size) =>
    `cat > notes.md <<'EOF'\n${repeat(size, (index) => `Line ${index} mentions aliyun ecs DeleteInstance.\n`)}EOF`,
};

/** Time and allocated bytes at each tenfold size up to the limit, and the worst growth between two sizes. */
export async function measure() {
  const check = createChecker();
  const session = new Session();
  session.connect();
  const rows = [];
  for (const [shape, create] of Object.entries(shapes)) {
    const samples = [];
    for (const command of sizes.map((size) => create(size))) {
      const run = () => check(command, { cwd: process.cwd() });
      if (run().reason.includes('past the limit')) {
        throw new Error(`Expected "${shape}" to be read to its end at ${command.length} characters.`);
      }

      const rounds = Math.max(Math.round(2e6 / command.length), 7);
      const ms = median(Array.from({ length: rounds }, () => time(run)));
      samples.push({ length: command.length, ms, bytes: await countBytes(session, run, Math.ceil(rounds / 7)) });
    }

    const [timeGrowth, memoryGrowth] = ['ms', 'bytes'].map((key) => worstGrowth(samples, key));
    const times = samples.map(({ ms }) => show(ms)).join(', ');
    rows.push({
      shape,
      times,
      time: `${timeGrowth.toFixed(1)}×`,
      memory: `${memoryGrowth.toFixed(1)}×`,
      met: Math.max(timeGrowth, memoryGrowth) <= 12,
    });
  }

  return rows;
}

function repeat(size, createPiece) {
  let text = '';
  for (let index = 0; text.length < size; index++) {
    text += createPiece(index);
  }

  return text;
}

// All that is allocated, whether or not it is collected, which bounds the peak from above.
async function countBytes(session, run, rounds) {
  await session.post('HeapProfiler.startSampling', {
    samplingInterval: 16_384,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  Array.from({ length: rounds }, () => void run());
  const { profile } = await session.post('HeapProfiler.stopSampling');
  return sum(profile.head) / rounds;
}

const sum = ({ selfSize, children }) => children.reduce((total, child) => total + sum(child), selfSize);

// Sizes are only roughly tenfold, since pieces are not cut.
function worstGrowth(samples, key) {
  return Math.max(
    ...samples
      .slice(1)
      .map((sample, index) => (10 * (sample[key] / sample.length)) / (samples[index][key] / samples[index].length)),
  );
}
