// The variables of a Taskfile, and the templates that use them.
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { asTable, asTexts, type Section } from './files.ts';
import { fromEnvironment, oneText, outputOf, unknownFrom } from './recipes.ts';
import { type LookUp, render } from './templates.ts';

export type Variables = ReadonlyMap<string, string>;

/** Adds a `vars` or `env` table, whose entries may use the earlier ones or the output of a command. */
export function define(table: Section, outer: Variables, call: ShellCall, context: Context): Variables {
  const variables = new Map(outer);
  spend(outer.size / 4);
  for (const [name, value] of Object.entries(table)) {
    const { sh } = asTable(value);
    const text = fill(sh === undefined ? toTemplate(value) : String(sh), variables, context);
    variables.set(name, sh === undefined ? text : outputOf(text, call, context));
  }
  return variables;
}

export function fill(text: string, variables: Variables, context: Context): string {
  return oneText(render(text, lookUpIn(variables, context)));
}

export function lookUpIn(variables: Variables, context: Context): LookUp {
  return (token: string) =>
    /^\.\w+$/.test(token)
      ? (variables.get(token.slice(1)) ?? fromEnvironment(token.slice(1), context) ?? '')
      : variables.get(token.slice(1));
}

function toTemplate(value: unknown): string {
  const { ref } = asTable(value);
  if (ref) {
    return `{{${String(ref)}}}`;
  }
  return typeof value === 'object' ? asTexts(value).join(' ') || unknownFrom(JSON.stringify(value)) : String(value);
}
