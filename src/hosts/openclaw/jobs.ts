import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ShellAction, Variables } from '../../model/action.ts';
import { isRecord } from '../../model/record.ts';
import { quoteWords } from '../../text/quote.ts';
import { resolveStateDirectory } from './paths.ts';

/** The commands of the scheduled jobs that OpenClaw has stored. */
export function listJobs(env: Variables, home: string): ShellAction[] {
  const file = path.join(resolveStateDirectory(env, home), 'state/openclaw.sqlite');
  const sqlite = existsSync(file) ? process.getBuiltinModule('node:sqlite') : undefined;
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
