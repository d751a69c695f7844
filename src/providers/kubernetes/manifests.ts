import { flagValue } from '../../grammar/flags.ts';
import { Inputs } from '../../machine/inputs.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { type CommandLine, mayBeOn } from './command-line.ts';
import { giveUp, type Manifest, parseObjects, readFile } from './documents.ts';
import { readKustomization } from './kustomize.ts';

/** `sources` is what the command was given. With `hasGaps`, there may be more objects, or others. */
type Manifests = { objects: Manifest[]; sources: Word[]; hasGaps: boolean };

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
