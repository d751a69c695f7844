import { parse as parseIni } from 'ini';
import { isRecord } from '../model/record.ts';
import { createFileReader } from '../text/files.ts';
import type { Machine, Surroundings } from './machine.ts';

/** Settings by section and key. Those above the first section are under `''`. */
export type Sections = ReadonlyMap<string, ReadonlyMap<string, string>>;

const noSections: Sections = new Map();
const readFile = createFileReader(parseSections);

/** What a Python program will find in an INI file, if that can be told. A file that is missing has no sections. */
export function readSections(
  invocation: Surroundings,
  machine: Machine,
  typed: string | undefined,
): Sections | undefined {
  const sections = machine.load(invocation, typed, readFile);
  return sections === 'missing' ? noSections : sections === 'unreadable' ? undefined : sections;
}

function parseSections(text: string): Sections {
  const parsed = parseIni(fromPython(text));
  const named = Object.entries(parsed).flatMap(([name, keys]) =>
    isRecord(keys) ? [[name, toSection(keys)] as const] : [],
  );
  return new Map([['', toSection(parsed)], ...named]);
}

function toSection(record: Record<string, unknown>): Map<string, string> {
  return new Map(Object.entries(record).flatMap(([key, value]) => (isRecord(value) ? [] : [[key, String(value)]])));
}

// In Python's dialect a dot nests nothing, a comment is a whole line, a colon may stand for "=", keys have no letter
// case, and a line that is indented further goes on with the value above it.
function fromPython(text: string): string {
  let keyIndent = Infinity;
  const lines = text.split('\n').map((line) => {
    const content = line.trim().replaceAll(/[\\;#]/g, String.raw`\$&`);
    const indent = line.search(/\S/);
    if (indent === -1 || /[;#]/.test(line[indent]!)) {
      return '';
    }

    if (indent > keyIndent) {
      return ` ${content}`;
    }

    const header = /^\[[^\]]*\]/.exec(content)?.[0];
    keyIndent = header ? Infinity : indent;
    return `\n${header?.replaceAll('.', String.raw`\.`) ?? content.replace(/^([^=:]*)[=:]/, (_, key) => `${key.toLowerCase()}=`)}`;
  });
  return lines.join('');
}
