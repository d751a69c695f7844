import { lazily } from '../../text/lazily.ts';
import type { Context, Handler } from '../context.ts';
import { defineAliases } from '../run/aliases.ts';
import { runTestBuiltin } from '../run/conditions.ts';
import { setTrap } from '../run/traps.ts';
import { runDeclarationCall } from './declare.ts';
import {
  command,
  enable,
  evaluateWords,
  exec,
  exit,
  hash,
  leaveFunction,
  leaveLoop,
  letBuiltin,
  runCallback,
  wait,
} from './flow.ts';
import { changeFolder, popFolder, printFolder } from './folders.ts';
import { getopts, mapfile, read } from './input.ts';
import { set, setShellOptions, shift } from './parameters.ts';
import { echo, printf } from './print.ts';
import { source } from './source.ts';
import { unset } from './unset.ts';
import { findZshBuiltin } from './zsh.ts';

const builtins = lazily(
  () =>
    new Map<string, Handler>([
      ...each([':', 'true'], () => true),
      ['false', () => false],
      ...each(['umask', 'ulimit', 'unalias', 'jobs', 'disown', 'times', 'help', 'dirs'], () => undefined),
      ...each(['test', '['], runTestBuiltin),
      ['echo', echo],
      ['printf', printf],
      ...each(['cd', 'pushd'], changeFolder),
      ['popd', popFolder],
      ['pwd', printFolder],
      ...each(['declare', 'typeset', 'local', 'export', 'readonly'], runDeclarationCall),
      ['unset', unset],
      ['let', letBuiltin],
      ['set', set],
      ['shift', shift],
      ...each(['shopt', 'setopt'], setShellOptions),
      ['read', read],
      ...each(['mapfile', 'readarray'], mapfile),
      ['getopts', getopts],
      ['eval', evaluateWords],
      ...each(['source', '.'], source),
      ['trap', setTrap],
      ['alias', defineAliases],
      ['hash', hash],
      ['enable', enable],
      ...each(['compgen', 'complete', 'bind'], runCallback),
      ...each(['command', 'builtin'], command),
      ['exec', exec],
      ['wait', wait],
      ['exit', exit],
      ['return', leaveFunction],
      ...each(['break', 'continue'], leaveLoop),
    ]),
);

export function findBuiltin(name: string, dialect: Context['dialect']): Handler | undefined {
  return (dialect === 'zsh' && findZshBuiltin(name)) || builtins().get(name);
}

function each(names: string[], handler: Handler): Array<[string, Handler]> {
  return names.map((name) => [name, handler]);
}
