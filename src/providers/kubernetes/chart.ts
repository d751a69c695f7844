import path from 'node:path';
import { flagValue } from '../../grammar/flags.ts';
import { Inputs } from '../../machine/inputs.ts';
import type { Word } from '../../shell/types.ts';
import type { CommandLine } from './command-line.ts';

type Chart = {
  /** A template, or a value that may be used as one, reads from the cluster. */
  looksUp: boolean;
  /** Some of it is packed, fetched or not known. */
  hasGaps: boolean;
  /** Nothing is there to render. */
  isEmpty: boolean;
};

// The function, and not the word in a comment.
const lookup = /\{\{(?:[^{}]{0,999}?[^\w.$"])?lookup\s/;

/** The chart that a command renders. It comes after the release's name, which may be left out. */
export function findChart({ verb, parsed: { operands } }: CommandLine): Word | undefined {
  return /^(?:install|upgrade|template)$/.test(verb) ? operands.slice(1, 3).at(-1) : undefined;
}

/** Reads and pins a local chart and the files of values. */
export function readChart(line: CommandLine): Chart {
  const { parsed, invocation, machine } = line;
  const inputs = new Inputs(invocation, machine);

  // A name that is no local folder is fetched from a repository.
  const typed = findChart(line)?.value;
  const folder = flagValue(parsed, 'repo') ? undefined : machine.resolve(invocation, typed);
  const isLocal = folder !== undefined && (/^[./]/.test(typed!) || inputs.list(folder));
  const chart = readTree(isLocal ? folder : undefined, inputs);

  const values = parsed.flags
    .filter(({ name }) => name === 'values' || name === 'set-file')
    .flatMap(({ value }) => value?.value?.split(',') ?? ['-'])
    .map((file) => (file === '-' || file.includes('://') ? undefined : file.replace(/^[^=]*=/, '')))
    .flatMap((file) => readTree(machine.resolve(invocation, file), inputs));
  const texts = [...chart, ...values, ...parsed.flags.map(({ value }) => value?.text ?? '')];
  const { hasGaps } = inputs;
  return { looksUp: texts.some((text) => lookup.test(text)), hasGaps, isEmpty: chart.length === 0 && !hasGaps };
}

function readTree(file: string | undefined, inputs: Inputs): string[] {
  inputs.hasGaps ||= file === undefined || file.endsWith('.tgz');
  if (file === undefined) {
    return [];
  }

  const paths = inputs.list(file)?.filter((each) => !/^(?:\..*|node_modules)$/.test(path.basename(each)));
  return paths ? paths.flatMap((each) => readTree(each, inputs)) : [inputs.read(file, { pins: true }) ?? []].flat();
}
