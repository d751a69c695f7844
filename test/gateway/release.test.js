import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';
import { projectRoot } from './helpers/host.js';
import { startRegistry } from './helpers/registry.js';

const tag = `v${manifest.version}`;
const hostModules = path.join(projectRoot, 'test/host/node_modules');
const home = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-release-'));
const repository = path.join(home, 'repository');
let registry;
let run;

// A repository that holds the working tree, with a release tag made by the release script.
beforeAll(async () => {
  registry = await startRegistry();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    CLAWHUB_REGISTRY: registry.url,
    CLAWHUB_SITE: registry.url,
    CLAWHUB_DISABLE_TELEMETRY: '1',
    npm_config_registry: registry.url,
    npm_config_update_notifier: 'false',
    npm_config_audit: 'false',
  };
  run = execa({ cwd: repository, env, extendEnv: false });
  cpSync(projectRoot, repository, {
    recursive: true,
    filter: (file) => !['node_modules', '.git', '.cache', 'dist'].includes(path.basename(file)),
  });
  symlinkSync(path.join(projectRoot, 'node_modules'), path.join(repository, 'node_modules'));
  await run`git init --initial-branch main`;
  await run`git config user.name Test`;
  await run`git config user.email test@example.com`;
  await run`git add --all`;
  await run`git commit --message Source`;
  await run`node scripts/release.js`;
});

afterAll(async () => {
  await registry?.close();
  rmSync(home, { recursive: true, force: true });
});

test('the release tag has the built files, and main has none', async () => {
  const listBuilt = async (revision) => (await run`git ls-tree --name-only ${revision} dist/plugin.js`).stdout;
  expect([await listBuilt(tag), await listBuilt('main'), (await run`git status --porcelain`).stdout]).toEqual([
    'dist/plugin.js',
    '',
    '',
  ]);
  await expect(run`node scripts/release.js`).rejects.toThrow('exists already');
});

test("ClawHub's offline validation and publish dry run pass", async () => {
  const clawhub = path.join(hostModules, '.bin/clawhub');
  const validation =
    await run`${clawhub} package validate . --openclaw ${path.join(hostModules, 'openclaw')} --out ${path.join(home, 'reports')}`;
  expect(validation.stdout).toMatch(/PASS.*Breakages: 0.*Warnings: 0/s);

  const { stdout: commit } = await run`git rev-parse HEAD`;
  const publication =
    await run`${clawhub} package publish . --family code-plugin --dry-run --source-repo example/cloud-hitl --source-commit ${commit}`;
  expect(publication.stdout).toMatch(/Dry run.*dist\/plugin\.js/s);
});

test('npm installs the tag as a working command and library', async () => {
  const project = path.join(home, 'project');
  mkdirSync(project);
  const inProject = run({ cwd: project });
  await inProject`npm install ${`git+${pathToFileURL(repository)}#${tag}`}`;
  const check = await inProject({ reject: false })`node_modules/.bin/cloud-hitl check ${'aliyun ecs DeleteInstance'}`;
  const library =
    await inProject`node --print ${"require('openclaw-cloud-hitl').check('aliyun ecs DescribeRegions').decision"}`;
  expect([check.exitCode, library.stdout]).toEqual([3, 'allow']);
});

test('OpenClaw installs the tag, and the plugin then gates commands and guards its own folder', async () => {
  const gateway = await startGateway({ source: `git:${pathToFileURL(repository)}@${tag}` });
  onTestFinished(gateway.close);
  const { stdout } = await gateway.openclaw(['plugins', 'inspect', 'cloud-hitl', '--json']);
  const settingsFile = path.join(JSON.parse(stdout).plugin.rootDir, 'config.json');
  const { target, call } = cloudCall('DeleteInstance');
  for (const step of [call, { command: `rm '${settingsFile}'` }]) {
    const chat = gateway.webchat();
    await chat.run(step);
    await chat.answer('deny');
    await chat.sees(/Finished: .*rejected/);
  }

  expect([gateway.runs(target), existsSync(settingsFile)]).toEqual([[], true]);
});
