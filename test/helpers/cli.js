import { Readable, Writable } from 'node:stream';
import { createCliContext } from '../../src/cli/context.ts';
import { runCli } from '../../src/cli/run.ts';
import { createFolder } from './folder.js';

/** Runs the CLI in this process, by default in a scratch home that holds `files`. `input` is its stdin, whole or in chunks. */
export async function runInProcess(argv, options = {}) {
  const { files, home = createFolder(files), cwd = home, env = {}, input = [], isTTY = false } = options;
  const written = { stdout: '', stderr: '' };
  const [stdout, stderr] = ['stdout', 'stderr'].map((name) => {
    const write = (chunk, _, done) => {
      written[name] += chunk;
      done();
    };

    return Object.assign(new Writable({ write }), { isTTY });
  });
  const stdin = Object.assign(Readable.from([input].flat()), { isTTY });
  const exitCode = await runCli(argv, createCliContext({ env, home, cwd, stdin, stdout, stderr }));
  return { exitCode, ...written };
}
