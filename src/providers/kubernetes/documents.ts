import type { Inputs } from '../../machine/inputs.ts';
import { parseYaml } from '../../text/formats.ts';
import { asList, asRecord, asText } from './yaml.ts';

/** One object in a file. `texts` has all of that file, and the patches that may apply to it. */
export type Manifest = { kind: string; name: string; namespace?: string; texts: string[] };

const maximumObjects = 5000;

/** The objects in a file, which is pinned. */
export function readFile(file: string, inputs: Inputs): Manifest[] {
  return parseObjects(inputs.read(file, { pins: true }), inputs);
}

export function parseObjects(text: string | undefined, inputs: Inputs): Manifest[] {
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
        texts: [text!],
      });
    }

    inputs.hasGaps ||= merged !== undefined || (document !== null && typeof kind !== 'string');
  }

  return objects;
}

export function parseDocuments(text: string | undefined, inputs: Inputs): unknown[] {
  try {
    return text === undefined ? [] : parseYaml(text);
  } catch {
    return giveUp(inputs);
  }
}

export function giveUp(inputs: Inputs): never[] {
  inputs.hasGaps = true;
  return [];
}
