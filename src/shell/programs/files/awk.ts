import type { Value } from '../../values/value.ts';

const PRINTS_TO = /\bprintf?\b(?:"(?:[^"\\\n]|\\.){0,400}"|[^"\n;}>|]){0,200}>>?([^\n;}]+)/g;
// A variable is set in the script, or by a word such as that of `-v`.
const SETTING = /\b(\w+) ?= ?"([^"\n]*)"|^(?:-v)?(\w+)=(.+)/g;
const TERM = /"([^"]*)"|(\w+)(?:\[[^\]]{0,100}\])?/g;

/** The files that an awk script prints to. A part of a name that is worked out as it runs is left out. */
export function listAwkOutputs(words: readonly Value[]): string[] {
  const targets = words.flatMap(({ text }) => [...text.matchAll(PRINTS_TO)].map(([, target]) => target!));
  const settings = targets.length > 0 ? words.flatMap(({ text }) => [...text.matchAll(SETTING)]) : [];
  const variables = new Map(settings.map(([, name, text, word, value]) => [name ?? word, text ?? value]));
  const spell = ([, text, name]: RegExpExecArray) => text ?? variables.get(name) ?? '';
  return targets.map((target) => [...target.matchAll(TERM)].map(spell).join('')).filter(Boolean);
}
