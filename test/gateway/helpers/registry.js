import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { startServer } from '../../helpers/server.js';
import { projectRoot } from './host.js';

const readJson = (...parts) => JSON.parse(readFileSync(path.resolve(projectRoot, ...parts), 'utf8'));

/** A package registry on loopback that holds the project's installed packages, so that an install needs no network. */
export async function startRegistry(moreFolders = []) {
  const packages = [...Object.keys(readJson('package-lock.json').packages), ...moreFolders]
    .filter((folder) => folder && existsSync(path.resolve(projectRoot, folder)))
    .map((folder) => ({ folder: path.resolve(projectRoot, folder), manifest: readJson(folder, 'package.json') }));
  const registry = await startServer(async ({ request, response }) => {
    const name = decodeURIComponent(request.url.slice(1));
    const [, index] = /^-\/(\d+)\.tgz$/.exec(name) ?? [];
    if (index) {
      const { dir, base } = path.parse(packages[index].folder);
      const leftOut =
        (packages[index].manifest.bundleDependencies ?? packages[index].manifest.bundledDependencies)
          ? []
          : ['--exclude', 'node_modules'];
      const { stdout } = await execa('tar', ['-c', '--use-compress-program', 'gzip -1', ...leftOut, base], {
        cwd: dir,
        encoding: 'buffer',
        stripFinalNewline: false,
      });
      return void response.end(stdout);
    }

    const versions = packages.flatMap(({ manifest }, position) =>
      manifest.name === name
        ? [[manifest.version, { ...manifest, dist: { tarball: `${registry.url}/-/${position}.tgz` } }]]
        : [],
    );
    response.statusCode = versions.length > 0 ? 200 : 404;
    return { name, 'dist-tags': { latest: versions[0]?.[0] }, versions: Object.fromEntries(versions) };
  });
  return registry;
}
