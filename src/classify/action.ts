import type { Action } from '../model/action.ts';
import { classifyCommand } from './command.ts';
import { classifyFileAccess } from './files.ts';
import { classifyTool } from './tools/tool.ts';
import { classifyTyped } from './typed.ts';
import type { Classification, ClassifyOptions } from './types.ts';

/** Everything that an action does to a cloud, to the gate or to a protected file. It runs nothing. */
export function classify(action: Action, options: ClassifyOptions): Classification {
  switch (action.kind) {
    case 'shell':
      return action.interactive
        ? classifyTyped(action, options)
        : classifyCommand(action.command, { ...options, ...action });
    case 'file':
      return classifyFileAccess(action, { ...options, cwd: action.cwd });
    case 'tool':
      return classifyTool(action, { ...options, cwd: action.cwd });
  }
}
