import type { Context, ShellCall } from '../../context.ts';
import { spendOnText } from '../../limits.ts';
import { inChild } from '../../programs/child.ts';
import { exportText, mayReachGuarded, oneText, runRecipe } from '../tasks/recipes.ts';
import { assign, readAssignment } from './assignments.ts';
import { expandAll } from './expand.ts';
import { type Locals, type Makefile, plain, type Variable } from './makefile.ts';
import type { Job } from './targets.ts';

export function runJob(
  { recipe, assignments, automatic }: Job,
  makefile: Makefile,
  call: ShellCall,
  outer: Context,
): void {
  const locals = new Map<string, Variable>(Object.entries(automatic).map(([name, value]) => [name, plain(value)]));
  for (const line of assignments) {
    assign(readAssignment(line)!, true, makefile, locals);
  }
  inChild({ name: call.program }, outer, (context) => {
    exportVariables(locals.keys(), locals, makefile, call, context);
    for (const line of makefile.rules.has('.ONESHELL') ? [recipe.join('\n')] : recipe) {
      for (const text of expandAll(line, makefile, locals)) {
        runRecipe(text.replace(/(?<=^|[^\\]\n)[ \t@+-]+/g, ''), call, context);
      }
    }
  });
}

export function exportVariables(
  names: Iterable<string>,
  locals: Locals,
  makefile: Makefile,
  call: ShellCall,
  context: Context,
): void {
  const exportsAll = makefile.exportsAll || makefile.rules.has('.EXPORT_ALL_VARIABLES');
  const isExported = (name: string) => (exportsAll || makefile.exported.has(name)) && /^(?!MAKE|SHELL$)\w+$/.test(name);
  for (const name of [...names].filter(isExported)) {
    exportText(name, oneText(expandAll(`$(${name})`, makefile, locals)), call, context);
  }
}

/** Tells without expanding a recipe whether it, or any variable in it, names a guarded program, a script or make. */
export function createReachTest({ variables }: Makefile): (job: Job) => boolean {
  const known = new Map<string, boolean>();
  const reaches = (text: string): boolean => {
    if (!known.has(text)) {
      known.set(text, false);
      spendOnText(text);
      const names = [...text.matchAll(/\$[({](?:call +)?([\w.-]+)/g)].map((match) => match[1]!);
      // A name that is itself computed could be any variable's.
      const isComputed = /\$[({][\w.-]*\$/.test(text);
      const values = isComputed ? [...variables.values()] : names.flatMap((name) => variables.get(name) ?? []);
      known.set(text, mayReachGuarded(`${text} `) || values.some((variable) => variable.values.some(reaches)));
    }
    return known.get(text)!;
  };
  return ({ recipe, assignments, automatic }) => [...recipe, ...assignments, automatic['<']!].some(reaches);
}
