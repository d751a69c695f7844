import type { Context } from '../context.ts';
import { ownValues } from '../state/variables.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { runScriptFile } from './scripts.ts';

/** Runs the files that a new shell reads because a variable names them. */
export function runStartupVariables(place: CodePlace, context: Context): void {
  if (context.expanding.includes('BASH_ENV')) {
    return;
  }
  const folders = ownValues('ZDOTDIR', context).map((folder) => ({ ...folder, text: `${folder.text}/.zshenv` }));
  // ENV is also a common name for a stage, such as `prod`.
  const files = [
    ...ownValues('BASH_ENV', context),
    ...ownValues('ENV', context).filter(({ text }) => /^\.?\/|\.sh$/.test(text)),
    ...folders,
  ];
  for (const file of files) {
    runScriptFile(file, place, { ...context, expanding: [...context.expanding, 'BASH_ENV'] });
  }
}
