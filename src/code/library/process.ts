// The script's own process: its arguments, variables and folder.
import path from 'node:path';
import { GAP, INHERITED, isKnown } from '../gaps.ts';
import { processState } from '../run/cells.ts';
import { run } from '../run/state.ts';
import type { Surroundings } from '../types.ts';
import { textsOf } from '../values/convert.ts';
import { createList } from '../values/lists.ts';
import { createComputed, createThing, entriesOf, getField, setField } from '../values/things.ts';
import type { Thing, Value } from '../values/types.ts';
import { ABSENT, gather, is, present, UNKNOWN } from '../values/value.ts';

const COUNTS_ARGUMENTS = /(?:len\(sys\.argv\)|process\.argv\.length) *(?:<|!==?)/;

export function commandLine(): Value {
  return processState('arguments', () => {
    const { language, main: script, arguments: given } = run.launch;
    // A script that would only print its usage is judged for all that it can do.
    const isRefused = given.length === 0 && typeof script !== 'string' && COUNTS_ARGUMENTS.test(script.text);
    const words = isRefused ? [{ text: GAP, isMany: true }] : given;
    const main = typeof script === 'string' ? undefined : script.path;
    const start = language === 'python' ? [main ?? GAP] : ['node', ...(main ? [main] : [])];
    const slots = words.map(({ text, isMany }) => ({ value: [text], isMany }));
    return [createList([[...start.map((text) => ({ value: [text] })), ...slots]])];
  });
}

export function environment(): Value {
  return processState('environment', () => createComputed('record', readVariable));
}

function readVariable(name: string): Value {
  const given = isKnown(name) ? run.launch.variable(name) : UNKNOWN;
  return given.length > 0 ? given : [(name === 'HOME' && run.launch.home) || INHERITED];
}

function place(): Thing {
  return processState('place', () => [createThing('record', [['cwd', [run.launch.cwd]]])])[0] as Thing;
}

export function workingFolder(): Value {
  return getField(place(), 'cwd');
}

export function changeFolder(folder: Value): Value {
  setField(place(), 'cwd', resolvePaths(folder));
  return ABSENT;
}

export function resolvePaths(paths: Value): string[] {
  return gather(textsOf(workingFolder()), (folder) =>
    textsOf(paths).map((file) => resolve(folder, file.replace(/^file:\/\//, ''))),
  ) as string[];
}

export function expandHome(text: string): string {
  return text.replace(/^~(?=\/|$)/, () => run.launch.home ?? GAP);
}

/** Where a program or an SDK call starts. A variable that may have several values is unknown. */
export function listSurroundings(folder = ABSENT, variables = ABSENT): Surroundings[] {
  const sources = [...present(variables), ...(present(variables).length < variables.length ? environment() : [])];
  const env: Record<string, string> = {};
  for (const [name, value] of sources.flatMap((source) => (is(source, 'thing') ? entriesOf(source) : []))) {
    const [text, ...others] = textsOf(value);
    if (/^\w+$/.test(name)) {
      env[name] = others.length === 0 && sources.length === 1 && !value.includes(undefined) ? text! : GAP;
    }
  }
  return resolvePaths(folder.map((atom) => atom ?? '.')).map((cwd) => ({ cwd, env }));
}

function resolve(folder: string, file: string) {
  const whole = file[0] === '/' || !isKnown(file[0] ?? '') ? file : `${folder}/${file}`;
  return isKnown(whole) ? path.resolve(whole) : whole;
}
