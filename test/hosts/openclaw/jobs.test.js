import { mkdirSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../../src/index.ts';
import { createHome } from '../../helpers/classify.js';

test.each(['wal', 'delete'])('a job counts from the moment that it is stored, in the journal mode %s', async (mode) => {
  const { home } = createHome({});
  mkdirSync(`${home}/.openclaw/state`, { recursive: true });
  const database = new DatabaseSync(`${home}/.openclaw/state/openclaw.sqlite`);
  onTestFinished(() => database.close());
  database.exec(`PRAGMA journal_mode = ${mode}; CREATE TABLE cron_jobs (job_json TEXT)`);
  const decide = (file) =>
    check(`echo 'aliyun ecs DeleteInstance' > ${file}`, { home, cwd: home, inheritedEnv: {} }).decision;

  // Only a list that was read well after the last commit is kept.
  await setTimeout(150);
  expect(decide('jobs/night.sh')).toBe('allow');
  database.prepare('INSERT INTO cron_jobs VALUES (?)').run(JSON.stringify({ command: 'cd ~/jobs && bash night.sh' }));
  expect([decide('jobs/night.sh'), decide('notes/night.sh')]).toEqual(['ask', 'allow']);
  database.exec('DELETE FROM cron_jobs');
  expect(decide('jobs/night.sh')).toBe('allow');
});
