import type { Flag } from '../../grammar/arguments.ts';
import { splitName } from '../../grammar/names.ts';
import { knownStart, knownWord, sliceWord, unknownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import { isRecord } from '../../model/record.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { parseYaml } from '../../text/formats.ts';
import type { AwsArguments } from './arguments.ts';

const inputFlag = /^cli-input(?:-[a-z]*)?$/;

/** Adds a flag for each parameter in `--cli-input-json` or `--cli-input-yaml`, unless the command has that flag. */
export function addInput(parsed: AwsArguments, invocation: Invocation, machine: Machine): AwsArguments {
  const input = parsed.flags.findLast(({ name }) => inputFlag.test(name));
  if (!input?.value) {
    return parsed;
  }

  const parameters = parse(load(input.value, invocation, machine).value, input.name.startsWith('cli-input-j'));
  const typed = new Set(parsed.flags.map(({ name }) => name.replace(/^no-/, '')));
  const flags = Object.entries(parameters ?? {}).flatMap(([key, value]) => {
    const name = splitName(key).join('-');
    return typed.has(name) ? [] : toFlags(name, value, input.position);
  });
  return { ...parsed, flags: [...flags, ...parsed.flags], open: parsed.open || !parameters };
}

/** The arguments as the CLI sends them, with each `file://` value replaced by the file's text. They are never shown. */
export function loadFiles(parsed: AwsArguments, invocation: Invocation, machine: Machine): AwsArguments {
  const loadFlag = (flag: Flag) => ({ ...flag, value: flag.value && load(flag.value, invocation, machine) });
  return parsed.flags.some(({ value }) => value && namesFile(value))
    ? { ...parsed, flags: parsed.flags.map(loadFlag) }
    : parsed;
}

/** The files that a call has the CLI load, as `file://PATH` and the shorthand `Key@=file://PATH` do. */
export function listLoadedFiles({ flags }: AwsArguments, operands: Word[]): Word[] {
  return flags
    .map(({ value }) => value)
    .concat(operands)
    .filter((word): word is Word => word?.text.includes('://') === true)
    .flatMap(listPaths);
}

function listPaths(word: Word): Word[] {
  if (namesFile(word)) {
    return [sliceWord(word, word.text.indexOf('//') + 2)];
  }

  const paths = Array.from(word.text.matchAll(/@=[\s"'[]*fileb?:\/\/([^,"'\]}]+)/g), (match) => match[1]!);
  return paths.map((text) => (word.value === undefined ? { ...unknownWord(), text } : knownWord(text)));
}

function namesFile(word: Word): boolean {
  return /^fileb?:\/\//.test(knownStart(word));
}

function load(word: Word, invocation: Invocation, machine: Machine): Word {
  if (!namesFile(word)) {
    return word;
  }

  const path = listPaths(word)[0]!.value;
  const text = path === '/dev/stdin' ? invocation.input?.value : machine.pin(invocation, path);
  return text === undefined ? unknownWord() : knownWord(text);
}

function parse(text: string | undefined, isJson: boolean): Record<string, unknown> | undefined {
  try {
    // A YAML anchor can make a small text into a huge value, or a circular one.
    const isPlain = text !== undefined && (isJson || !/(?:^|[\s[{,])&\S/.test(text));
    const data: unknown = isPlain && (isJson ? JSON.parse(text) : parseYaml(text)[0]);
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

function toFlags(name: string, value: unknown, position: number): Flag[] {
  if (typeof value === 'boolean') {
    return [{ name: value ? name : `no-${name}`, value: undefined, position }];
  }

  return [value]
    .flat()
    .map((item) => ({ name, value: knownWord(typeof item === 'string' ? item : JSON.stringify(item)), position }));
}
