import path from 'node:path';
import { flagValue } from '../../grammar/arguments.ts';
import { Inputs } from '../../machine/inputs.ts';
import type { Word } from '../../shell/types.ts';
import type { CommandLine } from './command-line.ts';

/** The chart that a command renders. It comes after the release's name, which may be left out. */
export function findChart({ verb, parsed: { operands } }: CommandLine): Word | undefined {
  return /^(?:install|upgrade|template)$/.test(verb) ? operands.slice(1, 3).at(-1) : undefined;
}

/** Pins a local chart and the files of values, and says whether a template among them may read from the cluster. */
export function readChart(line: CommandLine): { looksUp: boolean; hasGaps: boolean } {
  const {
    parsed: { flags },
    invocation,
    machine,
  } = line;
  const inputs = new Inputs(invocation, machine);
  const read = (file: string | undefined): string[] => {
    inputs.hasGaps ||= file === undefined || file.endsWith('.tgz');
    const paths = file === undefined ? [] : inputs.list(file);
    return (
      paths?.filter((each) => !/^(?:\..*|node_modules)$/.test(path.basename(each))).flatMap(read) ?? [
        inputs.read(file!, { pins: true }) ?? '',
      ]
    );
  };

  // A name that is no local folder is fetched from a repository.
  const typed = findChart(line)?.value;
  const folder = machine.resolve(invocation, typed);
  const isLocal =
    folder !== undefined && !flagValue(line.parsed, 'repo') && (/^[./]/.test(typed!) || inputs.list(folder));
  const values = flags
    .flatMap(({ name, value }) =>
      name === 'values' || name === 'set-file' ? (value?.value?.split(',') ?? [undefined]) : [],
    )
    .map((file) =>
      file === '-' || file?.includes('://') ? undefined : machine.resolve(invocation, file?.replace(/^[^=]*=/, '')),
    );
  const texts = [
    ...[isLocal ? folder : undefined, ...values].flatMap(read),
    ...flags.map(({ value }) => value?.text ?? ''),
  ];
  return {
    looksUp: texts.some(
      (text) => /[{(|=]-?\s*lookup\s/.test(text) || /\b(?:if|with|range|not|and|or) lookup\s/.test(text),
    ),
    hasGaps: inputs.hasGaps,
  };
}
