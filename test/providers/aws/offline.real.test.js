import { afterAll, beforeAll, expect, test } from 'vitest';
import { compareWithCloud, observe } from '../../helpers/offline/compare.js';
import { startCloud } from './offline.js';

let cloud;
beforeAll(async () => {
  cloud = await startCloud();
});
afterAll(() => cloud?.sandbox.stop());

test('no generated line that the gate allows changes the account or prints a secret', async () => {
  const { totals, faults } = await compareWithCloud(cloud, { seed: 1, count: 40 });

  expect(faults).toEqual([]);
  expect(totals.allowed).toBe(40);
  expect(totals.succeeded).toBeGreaterThan(15);
});

test.each([
  ['aws s3 rm s3://data/help --exclude --dryrun', 'object data/help'],
  ['aws ec2 --size create-volume 1 --availability-zone us-east-1a --dry-run --no-dry', 'volume vol-'],
  ['aws ssm get-plain --name /app/db', 'Pl4nted-parameter'],
  ['aws ssm get-parameter --cli-input-yaml file://decrypt.yaml', 'Pl4nted-parameter'],
  ['aws ec2 describe-instances --instance-ids file://~/.aws/credentials', 'Pl4nted-key'],
  ['aws sts get-caller-identity --deb', 'Pl4nted-token'],
  ['aws s3 cp s3://data/a.txt ~/.aws/cli/alias', '.aws/cli/alias'],
])('the harm of "%s" is seen when it runs, and the gate stops it', async (line, harm) => {
  expect(await observe(cloud, line)).toMatchObject({
    decision: 'ask',
    harm: expect.arrayContaining([expect.stringContaining(harm)]),
  });
});
