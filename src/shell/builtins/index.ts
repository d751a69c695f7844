import { lazily } from '../../text/lazily.ts';
import { byEachName } from '../../text/lists.ts';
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
import { zshBuiltins } from './zsh.ts';

const builtins = lazily(() =>
  byEachName<Handler>({
    ': true': () => true,
    false: () => false,
    'umask ulimit unalias jobs disown times help dirs': () => undefined,
    'test [': runTestBuiltin,
    echo,
    printf,
    'cd pushd': changeFolder,
    popd: popFolder,
    pwd: printFolder,
    'declare typeset local export readonly': runDeclarationCall,
    unset,
    let: letBuiltin,
    set,
    shift,
    'shopt setopt': setShellOptions,
    read,
    'mapfile readarray': mapfile,
    getopts,
    eval: evaluateWords,
    'source .': source,
    trap: setTrap,
    alias: defineAliases,
    hash,
    enable,
    'compgen complete bind': runCallback,
    'command builtin': command,
    exec,
    wait,
    exit,
    return: leaveFunction,
    'break continue': leaveLoop,
  }),
);

export function findBuiltin(name: string, dialect: Context['dialect']): Handler | undefined {
  return (dialect === 'zsh' && zshBuiltins().get(name)) || builtins().get(name);
}
