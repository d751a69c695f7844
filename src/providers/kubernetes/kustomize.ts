import path from 'node:path';
import type { Inputs } from '../../machine/inputs.ts';
import { giveUp, type Manifest, parseDocuments, readFile } from './documents.ts';
import { asList, asRecord, asText } from './yaml.ts';

const fileName = /^(?:kustomization\.ya?ml|Kustomization)$/;
const keysWithFiles = ['patches', 'patchesJson6902', 'patchesStrategicMerge', 'configMapGenerator', 'secretGenerator'];
const movesObjects = /\/metadata\/name(?:space)?\b|allow(?:Name|Kind)Change|^[\s-]{0,99}metadata\.name(?:space)?\b/m;

/** The objects that a kustomization builds, as far as that can be told without applying its patches. */
export function readKustomization(folder: string, inputs: Inputs, parents: string[] = []): Manifest[] {
  const file = inputs.list(folder)?.find((each) => fileName.test(path.basename(each)));
  const text = file && !parents.includes(folder) ? inputs.read(file, { pins: true }) : undefined;
  const fields = asRecord(parseDocuments(text, inputs)[0]);
  const list = (...keys: string[]) => keys.flatMap((key) => asList(fields[key]));

  const resources = list('resources', 'bases', 'components').flatMap((item) => {
    const typed = asText(item) ?? '';
    const target = path.resolve(folder, typed);
    if (/:|^github\.com\//.test(typed)) {
      return giveUp(inputs);
    }

    return inputs.list(target) ? readKustomization(target, inputs, [...parents, folder]) : readFile(target, inputs);
  });
  const generated = [
    ...list('configMapGenerator').map((item) => toGenerated('ConfigMap', item)),
    ...list('secretGenerator').map((item) => toGenerated('Secret', item)),
  ];

  const files = list(...keysWithFiles).flatMap(listFiles);
  const patches = [text, ...files.map((name) => inputs.read(path.resolve(folder, name), { pins: true }))].join('\n');
  inputs.hasGaps ||= list('helmCharts', 'generators', 'transformers').length > 0 || movesObjects.test(patches);

  const [prefix = '', suffix = '', namespace] = [fields.namePrefix, fields.nameSuffix, fields.namespace].map(asText);
  return [...resources, ...generated].map((object) => ({
    kind: object.kind,
    name: object.kind === 'Namespace' ? (namespace ?? object.name) : prefix + object.name + suffix,
    namespace: namespace ?? object.namespace,
    texts: [...object.texts, patches],
  }));
}

// Its name ends in a digest of its content.
function toGenerated(kind: string, item: unknown): Manifest {
  const { name, namespace } = asRecord(item);
  return { kind, name: `${asText(name)}-…`, namespace: asText(namespace), texts: [] };
}

// A patch may stand in the kustomization itself, and a generator's file may follow `KEY=`.
function listFiles(item: unknown): string[] {
  const { path: patch = item, files, envs } = asRecord(item);
  const names = [patch, ...asList(files), ...asList(envs)].flatMap((name) => asText(name) ?? []);
  return names.filter((name) => !name.includes('\n')).map((name) => name.slice(name.indexOf('=') + 1));
}
