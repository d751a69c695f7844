// Tags HEAD with its built files added, for `openclaw plugins install git:…`, which builds nothing. No branch changes.
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { exitWith, root } from './setup/spawn.js';

const git = async (words, options) => (await execa('git', words, { cwd: root, ...options })).stdout;
const manifest = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
const tag = `v${manifest.version}`;

if (await git(['status', '--porcelain'])) {
  exitWith('Expected a clean working tree, so that the built files match a commit. Commit or stash your changes.');
}

if (await git(['tag', '--list', tag])) {
  exitWith(`The tag ${tag} exists already. Raise the version in package.json.`);
}

await execa('npm', ['run', 'build'], { cwd: root });

// An installer should fetch no build tools, and npm would fetch them all to run a `prepare` script.
const { scripts, devDependencies, ...released } = manifest;
const blob = await git(['hash-object', '-w', '--stdin'], { input: `${JSON.stringify(released, undefined, 2)}\n` });
const env = { GIT_INDEX_FILE: path.resolve(root, await git(['rev-parse', '--git-path', 'release-index'])) };
await git(['read-tree', 'HEAD'], { env });
await git(['add', '--force', 'dist'], { env });
await git(['update-index', '--cacheinfo', `100644,${blob},package.json`], { env });
await git(['update-index', '--force-remove', 'package-lock.json'], { env });
const tree = await git(['write-tree'], { env });
rmSync(env.GIT_INDEX_FILE);

const commit = await git(['commit-tree', tree, '-p', 'HEAD', '-m', `Release ${manifest.version}`]);
await git(['tag', '--annotate', '--message', `Release ${manifest.version}`, tag, commit]);
console.log(`Made the tag ${tag}. Publish it with: git push origin ${tag}`);
