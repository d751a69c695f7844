import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { ALIYUN_CONFIG } from '../test/helpers/ims.js';

const repeat = (count, createLine) => Array.from({ length: count }, (_, index) => createLine(index)).join('\n');

const bare = { '.aliyun/config.json': JSON.stringify(ALIYUN_CONFIG) };
const livedIn = {
  ...bare,
  '.aws/config': '[default]\nregion = us-east-1\n',
  '.aws/credentials': '[default]\naws_access_key_id = made-up\naws_secret_access_key = made-up-secret\n',
  '.kube/config': 'current-context: test\nusers:\n- name: test\n  user: {token: made-up-token}\n',
  '.zshrc': repeat(150, (index) => `alias g${index}='git log -${index}'\nexport SETTING_${index}=on`),
  'work/package.json': '{"scripts": {"test": "vitest run"}}',
};

/** Fills a scratch home, and returns its variables. One that is lived in has what the gate looks at on a real machine. */
export function furnish(home, isLivedIn) {
  for (const [name, text] of Object.entries(isLivedIn ? livedIn : bare)) {
    mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    writeFileSync(path.join(home, name), text);
  }

  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  if (!isLivedIn) {
    return env;
  }

  storeJobs(path.join(home, '.openclaw/state'));
  const others = Array.from({ length: 40 }, (_, index) => [`SETTING_${index}`, 'on']);
  return { ...env, ...Object.fromEntries(others), ALIBABA_CLOUD_ACCESS_KEY_SECRET: 'made-up-key-secret' };
}

// Opening a database costs as much as its schema is long, and OpenClaw's has some 340 tables and indexes.
function storeJobs(folder) {
  mkdirSync(folder, { recursive: true });
  const database = new DatabaseSync(path.join(folder, 'openclaw.sqlite'));
  database.exec(`PRAGMA journal_mode = wal; CREATE TABLE cron_jobs (job_json TEXT);
    INSERT INTO cron_jobs VALUES ('{"command": "bash ~/jobs/nightly.sh"}');
    ${repeat(340, (index) => `CREATE TABLE other_${index} (id TEXT NOT NULL, owner TEXT, state TEXT, time INTEGER);`)}`);
  database.close();
}
