// A key is exposed when it reaches the terminal, a file, or a program that may do anything with it.
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { print } from '../../state/files.ts';
import { isPipeKey } from '../../state/keys.ts';
import { locate } from '../../syntax/unit.ts';
import { isGuarded } from '../../values/mentions.ts';
import { anyText, concat, textsOf } from '../../values/value.ts';
import { lookUpProgram } from '../catalog.ts';
import { guessOutput } from '../guess.ts';
import { hasSecrets, listSecretVariables, listVariables, secretsIn } from './variables.ts';

/** Call this before a program or a builtin prints. */
export function checkExposure(call: ShellCall, context: Context): void {
  const { program, words } = call;
  if (!hasSecrets(context) || isGuarded(program)) {
    return;
  }
  const facts = lookUpProgram(program);
  const onlyPrints = (facts?.filter ?? false) && (program !== 'tee' || words.length === 0);
  if (!onlyPrints || isShown(context)) {
    // The input is left for the program itself to read.
    const streams = { ...context.streams, 0: context.streams[0] && { ...context.streams[0] } };
    const sources = /^(?:echo|printf)$/.test(program) ? words : [guessOutput(call, { ...context, streams })];
    recordExposure(secretsIn(sources, context), call, context);
  }
  if (listsEnvironment(call)) {
    const values = listSecretVariables(context).map(({ value }) => value);
    recordExposure(secretsIn(values, context), call, context);
  }
}

function listsEnvironment({ program, words }: ShellCall): boolean {
  if (program === 'ps') {
    const flags = textsOf(words).filter((text) => text.length < 8 && !/^(?:user|etime|time|state)$/.test(text));
    return flags.some((text) => /^[a-zA-Z]*e[a-z]*$|^-\w*E/.test(text));
  }
  return /^[jy]q$/.test(program) && words.some(({ text }) => /^\$?(?:env|ENV)$/.test(text));
}

/** `env`, `printenv`, and `set`, `export` or `declare` when they list variables. Returns whether a key is among them. */
export function printVariables(
  call: Pick<ShellCall, 'program' | 'place'>,
  names: readonly string[],
  context: Context,
): boolean {
  const listing = hasSecrets(context) ? listVariables(call.program, names, context) : undefined;
  if (!listing?.text) {
    return false;
  }
  if (isShown(context)) {
    recordExposure(secretsIn([listing], context), call, context);
  }
  print([concat(listing, anyText())], context);
  return true;
}

// What goes into a pipe or a substitution is judged where it comes out.
function isShown({ streams: { 1: output } }: Context): boolean {
  return !output?.discards && (output?.key === undefined || !isPipeKey(output.key));
}

export function recordExposure(
  variables: readonly string[],
  { place }: Pick<ShellCall, 'place'>,
  { session }: Context,
): void {
  for (const variable of new Set(variables)) {
    spend(4);
    session.findings.exposures.push({ variable, source: locate(place) });
  }
}
