import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../../src/index.ts';
import { createHome } from '../../helpers/classify.js';

test.each(['wal', 'delete'])('a job counts from the moment that it is stored, in the journal mode %s', (mode) => {
  const { home } = createHome({ '.openclaw/state/.keep': '' });
  const folder = `${home}/.openclaw/state`;
  const database = new DatabaseSync(`${folder}/openclaw.sqlite`);
  onTestFinished(() => database.close());
  database.exec(`PRAGMA journal_mode = ${mode}; CREATE TABLE cron_jobs (job_json TEXT)`);
  const decide = (file) =>
    check(`echo 'aliyun ecs DeleteInstance' > ${file}`, { home, cwd: home, inheritedEnv: {} }).decision;

  // Only a list that was read well after the last commit is kept.
  fs.readdirSync(folder).forEach((name) => fs.utimesSync(`${folder}/${name}`, 1, 1));
  expect(decide('jobs/night.sh')).toBe('allow');
  database.prepare('INSERT INTO cron_jobs VALUES (?)').run(JSON.stringify({ command: 'cd ~/jobs && bash night.sh' }));
  expect([decide('jobs/night.sh'), decide('notes/night.sh')]).toEqual(['ask', 'allow']);
  database.exec('DELETE FROM cron_jobs');
  expect(decide('jobs/night.sh')).toBe('allow');
});
