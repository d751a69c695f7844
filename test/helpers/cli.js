import { Readable, Writable } from 'node:stream';
import { createCliContext } from '../../src/cli/context.ts';
import { runCli } from '../../src/cli/run.ts';
import { createFolder } from './folder.js';

/** Runs the CLI in this process, in a scratch home that holds `files`. `input` is the list of chunks on its stdin. */
export async function runInProcess(argv, { files, env = {}, input = [], isTTY = false } = {}) {
  const home = createFolder(files);
  const written = { stdout: '', stderr: '' };
  const [stdout, stderr] = ['stdout', 'stderr'].map((name) => {
    const write = (chunk, _, done) => {
      written[name] += chunk;
      done();
    };
    return Object.assign(new Writable({ write }), { isTTY });
  });
  const exitCode = await runCli(
    argv,
    createCliContext({ env, home, cwd: home, stdin: Readable.from(input), stdout, stderr }),
  );
  return { exitCode, ...written };
}
