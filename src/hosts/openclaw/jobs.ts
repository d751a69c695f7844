import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ShellAction, Variables } from '../../model/action.ts';
import { isRecord } from '../../model/record.ts';
import { quoteWords } from '../../text/quote.ts';
import { resolveStateDirectory } from './paths.ts';

// A file's time is coarse, so a second commit may leave it as it was.
const settlingMs = 100;

let latest: { stamp: string; jobs: ShellAction[] } | undefined;

/** The commands of the scheduled jobs that OpenClaw has stored. */
export function listJobs(env: Variables, home: string): ShellAction[] {
  const file = path.join(resolveStateDirectory(env, home), 'state/openclaw.sqlite');
  if (!existsSync(file)) {
    return [];
  }

  // Opening the database takes ten times as long as a verdict. Every commit changes it or its log.
  const stats = [file, `${file}-wal`].flatMap((each) => statSync(each, { throwIfNoEntry: false }) ?? []);
  const stamp = stats.map(({ ino, size, mtimeMs }) => `${ino} ${size} ${mtimeMs}`).join();
  const isSettled = stats.every(({ mtimeMs }) => Date.now() - mtimeMs > settlingMs);
  if (latest?.stamp !== stamp) {
    latest = { stamp: isSettled ? stamp : '', jobs: readJobs(file) };
  }

  return latest.jobs;
}

function readJobs(file: string): ShellAction[] {
  const sqlite = process.getBuiltinModule('node:sqlite');
  if (!sqlite) {
    return [];
  }

  const database = new sqlite.DatabaseSync(file, { readOnly: true, timeout: 1000 });
  try {
    const hasJobs = database.prepare("SELECT 1 FROM pragma_table_info('cron_jobs') WHERE name = 'job_json'").get();
    const rows = hasJobs ? database.prepare('SELECT job_json FROM cron_jobs').all() : [];
    return rows
      .flatMap((row) => findCommands(JSON.parse(String(row.job_json))))
      .map((command) => ({ kind: 'shell', command }));
  } finally {
    database.close();
  }
}

/** The commands in a job. The host accepts one whole, as a patch or with its fields spread out, so every level is searched. */
export function findCommands(value: unknown): string[] {
  if (!isRecord(value)) {
    return [];
  }

  const { command, argv, cwd, env } = value;
  const given = command ?? argv;
  const nested = Object.values(value).flatMap((item) => findCommands(item));
  if (typeof given !== 'string' && !Array.isArray(given)) {
    return nested;
  }

  const variables = Object.entries(isRecord(env) ? env : {}).map(([name, text]) => `${name}=${text}`);
  const words = typeof given === 'string' ? ['sh', '-c', given] : given.map(String);
  const run = quoteWords(variables.length > 0 ? ['env', ...variables, ...words] : words);
  return [typeof cwd === 'string' ? `(${quoteWords(['cd', cwd])} && ${run})` : run, ...nested];
}
