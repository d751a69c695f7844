// Runs programs under real bash, in a scratch folder whose PATH holds only recorders, stand-ins and a few plain tools.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const TOOLS = ['bash', 'cat', 'env', 'grep', 'nice', 'seq', 'time', 'timeout', 'xargs', 'zsh'];
const STAND_INS = {
  aliyun: String.raw`printf '%s\037' "$CASE" "$@" "$END" >> "$LOG"`,
  sudo: '[ "$1" = -u ] && shift 2; exec "$@"',
  docker: 'shift 2; exec "$@"',
  flock: 'shift; exec "$@"',
  ssh: 'shift; exec bash -c "$*"',
};
// A fork for each program is several times cheaper than a new bash. The limits end one whose strings explode.
const DRIVER = `while IFS= read -r -d '' -u 8 PROGRAM; do export CASE=$((CASE + 1)); (ulimit -t 2 -v 200000; eval "$PROGRAM") 8<&-; done`;

let toolPaths;

/** Calls `action` with the scratch folder's path, before anything has run in it, and returns each program's calls. */
export function runUnderBash(programs, action, shell = 'bash') {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'differential-')));
  try {
    const bin = path.join(folder, 'bin');
    mkdirSync(bin);
    toolPaths ??= execFileSync('bash', ['-c', 'type -P "$@" || :', '_', ...TOOLS], { encoding: 'utf8' })
      .trim()
      .split('\n');
    for (const tool of toolPaths) {
      symlinkSync(tool, path.join(bin, path.basename(tool)));
    }
    for (const [name, script] of Object.entries(STAND_INS)) {
      writeFileSync(path.join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    const log = path.join(folder, '.log');
    writeFileSync(log, '');
    writeFileSync(path.join(folder, '.programs'), programs.map((program) => `${program}\0`).join(''));
    action(folder);
    const { error } = spawnSync(
      path.join(bin, 'bash'),
      ['--norc', '-c', `${DRIVER.replace('eval', shell === 'zsh' ? 'zsh -f -c' : 'eval')} 8<.programs`],
      {
        cwd: folder,
        env: { PATH: bin, HOME: folder, LOG: log, END: '\u001E', CASE: '-1' },
        stdio: 'ignore',
        timeout: 600_000,
      },
    );
    if (error) {
      throw error;
    }
    return readCalls(readFileSync(log, 'utf8'), programs.length);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function readCalls(log, count) {
  const calls = Array.from({ length: count }, () => []);
  for (const record of log.split('\u001F\u001E\u001F').slice(0, -1)) {
    const [index, ...words] = record.split('\u001F');
    calls[index].push(words);
  }
  return calls;
}
