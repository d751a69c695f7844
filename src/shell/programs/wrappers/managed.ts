import type { Context } from '../../context.ts';
import type { CodePlace } from '../../syntax/unit.ts';
import { concat, joinValues, literal, type Value } from '../../values/value.ts';
import { runInSh } from '../child.ts';
import { locateFile, textOf } from '../locate.ts';

const APP_LIST = /\.(?:json|ya?ml|config\.[cm]?js)$/;

/** What a process manager such as pm2 starts: a script in the working folder, a list of apps, or a command. */
export function runManagedScript([first, ...rest]: readonly Value[], place: CodePlace, context: Context): void {
  const files = locateFile(first!.text, context).filter(({ kind, made }) => kind !== 'missing' || made);
  if (APP_LIST.test(first!.text)) {
    for (const app of files.flatMap((file) => listApps(textOf(file, context) ?? ''))) {
      runManagedScript(app, place, context);
    }
  } else if (first!.text.includes(' ') && files.length === 0) {
    runInSh(joinValues([first!, ...rest], ' '), context.via.at(-1)!, place, context);
  } else {
    const name = files.length > 0 && !first!.text.includes('/') ? concat(literal('./'), first!) : first!;
    context.shell.runProgram([name, ...rest], place, context);
  }
}

// The list may be JSON, YAML or JavaScript, which all write these two settings alike.
function listApps(text: string): Value[][] {
  const apps: Value[][] = [];
  for (const [, key, value] of text.matchAll(/\b(script|args)["']? ?: *(\[[^\]]*\]|"[^"\n]*"|'[^'\n]*'|[^\n,]*)/g)) {
    const words = value!
      .split(/[\s"',[\]]+/)
      .filter(Boolean)
      .map(literal);
    if (key === 'args') {
      apps.at(-1)?.push(...words);
    } else if (words.length > 0 && !APP_LIST.test(words[0]!.text)) {
      apps.push(words);
    }
  }
  return apps;
}
