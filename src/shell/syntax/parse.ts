// The only module that imports the parser.
import { type Assignment, type HereDoc, parse, type ParsedScript, type Word } from 'unbash';
import { spend } from '../limits.ts';

export { forEachChild, parse } from 'unbash';
export type * from 'unbash';

let latest: { text: string; script: ParsedScript } | undefined;

/** Parses a command for a glance, and keeps it for the full analysis that may follow. */
export function parseCommand(text: string): ParsedScript {
  latest = { text, script: parse(text) };
  return latest.script;
}

export function parseAgain(text: string): ParsedScript {
  return latest?.text === text ? latest.script : parse(text);
}

/** Parses text that must be one word. */
export function parseWord(text: string): { source: string; word: Word } | undefined {
  const source = `: ${text}`;
  const [word, ...others] = parseSuffix(source);
  return word?.type === 'Word' && others.length === 0 ? { source, word } : undefined;
}

/** The parser reads `name=value` after `alias`, `let` and the like as an assignment, but they receive it as a word. */
export function asWord(argument: Word | Assignment): Word {
  if (argument.type === 'Word') {
    return argument;
  }
  const { text, pos, end, value, index } = argument;
  const words = [...(index ? [index] : []), ...(value.type === 'Word' ? [value] : value.elements)];
  return { type: 'Word', text, value: text, pos, end, parts: words.flatMap(({ parts }) => parts ?? []) };
}

const DELIMITER = '\uFDD1';
export const TEMPLATE_START = `: <<${DELIMITER}\n`;

/** Parses text in which quotes do not hide a substitution, as in arithmetic and prompts. */
export function parseTemplate(text: string): { source: string; document: HereDoc } {
  const source = `${TEMPLATE_START}${text.replaceAll(DELIMITER, '\uFFFD')} \n${DELIMITER}`;
  return { source, document: parseSuffix(source)[0] as HereDoc };
}

function parseSuffix(source: string) {
  spend(4 + source.length);
  const command = parse(source).commands[0]?.command;
  return command?.type === 'Command' ? command.suffix : [];
}
