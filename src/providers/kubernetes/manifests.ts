import path from 'node:path';
import { flagValue } from '../../grammar/arguments.ts';
import { Inputs } from '../../machine/inputs.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { parseYaml } from '../../text/formats.ts';
import { type CommandLine, mayBeOn } from './command-line.ts';
import { asList, asRecord, asText } from './yaml.ts';

/** One object in a file. `text` is all of that file. */
export type Manifest = { kind: string; name: string; namespace?: string; text: string };

/** `sources` is what the command was given. With `hasGaps`, there may be more objects, or others. */
export type Manifests = { objects: Manifest[]; sources: Word[]; hasGaps: boolean };

const maximumObjects = 5000;

/** The objects that `-f` and `-k` give. Their files are pinned, so that a change voids the approval. */
export function readManifests({ parsed, verb, invocation, machine }: CommandLine): Manifests {
  const inputs = new Inputs(invocation, machine);
  const files = parsed.flags.flatMap(({ name, value }) => (name === 'filename' && value ? value : []));
  const overlay = flagValue(parsed, 'kustomize');
  // Two commands look into inner folders unasked.
  const isRecursive = mayBeOn(parsed, 'recursive') || verb === 'wait' || parsed.operands[1]?.text === 'selector';
  const objects = files
    .flatMap(({ value }) => value?.split(',') ?? [undefined])
    .flatMap((typed) => {
      if (typed === '-' || typed === '/dev/stdin') {
        return readInput(invocation, inputs);
      }

      // kubectl fetches an address and expands a pattern by itself.
      const file = /^https?:|^\/dev\/|[*?["]/.test(typed ?? '') ? undefined : machine.resolve(invocation, typed);
      return file === undefined ? giveUp(inputs) : readPath(file, inputs, isRecursive);
    });
  const folder = machine.resolve(invocation, overlay?.value);
  const built = overlay ? (folder === undefined ? giveUp(inputs) : readKustomization(folder, inputs)) : [];
  return { objects: [...objects, ...built], sources: overlay ? [...files, overlay] : files, hasGaps: inputs.hasGaps };
}

function readInput({ input, inputFile }: Invocation, inputs: Inputs): Manifest[] {
  if (inputFile !== undefined) {
    return readFile(inputFile, inputs);
  }

  inputs.hasGaps ||= input?.value === undefined;
  return parseObjects(input?.text, inputs);
}

function readPath(file: string, inputs: Inputs, isRecursive: boolean, isInside = false): Manifest[] {
  const paths = isInside && !isRecursive ? undefined : inputs.list(file);
  if (paths) {
    return paths.flatMap((each) => readPath(each, inputs, isRecursive, true));
  }

  return isInside && !/\.(?:ya?ml|json)$/.test(file) ? [] : readFile(file, inputs);
}

function readFile(file: string, inputs: Inputs): Manifest[] {
  return parseObjects(inputs.read(file, { pins: true }), inputs);
}

function parseObjects(text: string | undefined, inputs: Inputs): Manifest[] {
  const objects: Manifest[] = [];
  const queue = parseDocuments(text, inputs);
  for (const document of queue) {
    const { kind, metadata, items } = asRecord(document);
    const { name, generateName, namespace, '<<': merged } = asRecord(metadata);
    // An alias can make a list hold itself.
    if (queue.length + asList(items).length > maximumObjects) {
      return giveUp(inputs);
    }

    if (Array.isArray(items)) {
      queue.push(...items);
    } else if (typeof kind === 'string') {
      objects.push({
        kind,
        name: asText(name) ?? `${asText(generateName) ?? ''}…`,
        namespace: asText(namespace),
        text: text!,
      });
    }

    inputs.hasGaps ||= merged !== undefined || (document !== null && typeof kind !== 'string');
  }

  return objects;
}

function parseDocuments(text: string | undefined, inputs: Inputs): unknown[] {
  try {
    return text === undefined ? [] : parseYaml(text);
  } catch {
    return giveUp(inputs);
  }
}

function giveUp(inputs: Inputs): never[] {
  inputs.hasGaps = true;
  return [];
}

function readKustomization(folder: string, inputs: Inputs, parents: string[] = []): Manifest[] {
  const file = inputs
    .list(folder)
    ?.find((each) => /^(?:kustomization\.ya?ml|Kustomization)$/.test(path.basename(each)));
  const text = file && !parents.includes(folder) ? inputs.read(file, { pins: true }) : undefined;
  const fields = asRecord(parseDocuments(text, inputs)[0]);
  const list = (...keys: string[]) => keys.flatMap((key) => asList(fields[key]));
  inputs.hasGaps ||= list('helmCharts', 'generators', 'transformers').length > 0;

  const resources = list('resources', 'bases', 'components').flatMap((item) => {
    const typed = asText(item) ?? '';
    const target = path.resolve(folder, typed);
    if (/:|^github\.com\//.test(typed)) {
      return giveUp(inputs);
    }

    return inputs.list(target) ? readKustomization(target, inputs, [...parents, folder]) : readFile(target, inputs);
  });
  const generated = (kind: string, key: string) =>
    list(key)
      .map(asRecord)
      .map(({ name, namespace }) => ({ kind, name: `${asText(name)}-…`, namespace: asText(namespace), text: '' }));

  for (const item of list(
    'patches',
    'patchesJson6902',
    'patchesStrategicMerge',
    'configMapGenerator',
    'secretGenerator',
  )) {
    const { path: patch = item, files, envs } = asRecord(item);
    for (const name of [patch, ...asList(files), ...asList(envs)].map(asText)) {
      if (name && !name.includes('\n')) {
        inputs.read(path.resolve(folder, name.slice(name.indexOf('=') + 1)), { pins: true });
      }
    }
  }

  const [prefix = '', suffix = '', namespace] = [fields.namePrefix, fields.nameSuffix, fields.namespace].map(asText);
  return [...resources, ...generated('ConfigMap', 'configMapGenerator'), ...generated('Secret', 'secretGenerator')].map(
    (object) => ({
      ...object,
      name: object.kind === 'Namespace' ? (namespace ?? object.name) : prefix + object.name + suffix,
      namespace: namespace ?? object.namespace,
    }),
  );
}
