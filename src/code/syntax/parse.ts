import { NOTHING, type Program, type ScriptLanguage } from './form.ts';
import { lowerJavaScript } from './javascript.ts';
import { lowerPython } from './python.ts';
import { Reader, toBranches } from './tree.ts';

const MOST_KEPT = 2_000_000;
const recent = new Map<string, Program>();

/** Lowers a source text. With a syntax error, the program holds the statements that could still be read. */
export function parse(source: string, language: ScriptLanguage, file = ''): Program {
  const dialect = /\.[cm]?ts$/.test(file) ? 'ts' : file.endsWith('.tsx') ? 'ts jsx' : 'jsx';
  // The key is the text itself, so a script that has changed is never taken for its old self.
  const key = `${language} ${dialect}\n${source}`;
  let program = recent.get(key);
  if (!program) {
    program = lower(source, language, dialect);
    if ([...recent.keys()].reduce((size, each) => size + each.length + 1000, key.length) > MOST_KEPT) {
      recent.clear();
    }
    recent.set(key, program);
  }
  return program;
}

function lower(source: string, language: ScriptLanguage, dialect: string): Program {
  // Loading a parser unpacks its tables, which takes longer than most verdicts, and few commands need one.
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const { parser } = require(`@lezer/${language}`) as typeof import('@lezer/python');
  const read = (text: string, name: string) => ({
    text,
    ...toBranches((language === 'python' ? parser : parser.configure({ dialect: name })).parse(text)),
  });
  let parsed = read(source, dialect);
  if (parsed.error !== undefined) {
    const mended = mend(source, language);
    // Code without a file name may be TypeScript.
    const retryAs = language === 'javascript' && dialect === 'jsx' ? 'ts' : dialect;
    const retried = mended === source && retryAs === dialect ? parsed : read(mended, retryAs);
    parsed = retried.error === undefined ? retried : parsed;
  }

  const { text, root, error } = parsed;
  const reader = new Reader(text);
  const { body, names } = reader.inside(() => {
    try {
      return (language === 'python' ? lowerPython : lowerJavaScript)(root, reader);
    } catch (cause) {
      // A tree with errors lacks branches that the grammar promises.
      if (error === undefined) {
        throw cause;
      }
      return NOTHING;
    }
  });
  return { body, names, strings: reader.strings, error };
}

// Valid code that Lezer's grammars refuse, and what means the same to the tracer. Lines keep their numbers.
const MENDS: Record<ScriptLanguage, Array<[RegExp, string | ((match: string) => string)]>> = {
  python: [
    [/^([ \t]*(?:\w+ = )?yield)(?=[ \t]*(?:#|$))/gm, '$1 None'],
    [/\(yield\)/g, '(yield None)'],
    [/(?<![\w.'"])(\d+)\.(?=[\s,)\]*/+-])(?![^\n'"]{0,200}['"])/g, '$1.0'],
    [/^([ \t]*for [\w, ]{1,80} in )(\*[\w, *]{1,200}):/gm, '$1($2,):'],
    [
      /^([ \t]*(?:async )?with .{1,200} as )(\([\w, ]{1,80}\)|\w+\.[\w.]+):\n([ \t]+)/gm,
      '$1_entered:\n$3$2 = _entered; ',
    ],
    [/^\f/gm, ''],
    [/^[ \t]*case .*:/gm, (line) => line.replaceAll(/(?<=\w)\(\)(?!.*\bif\b)(?<!\bif\b.*)/g, '(_)')],
    [/\bwith (?=\((?:(?! as )[^:]){1,300}\) as \w+:)/g, 'with contextlib.closing'],
  ],
  javascript: [
    [/(\bfrom\s*(['"])[^'"\n]+\2) *(?:with|assert) *\{[^}\n]*\}/g, '$1'],
    [/(\bcatch *\( *\w+) *: *\w+/g, '$1'],
    [/^import (\w+) = require\(/gm, 'const $1 = require('],
  ],
};

function mend(source: string, language: ScriptLanguage): string {
  return MENDS[language].reduce((text, [pattern, replacement]) => text.replace(pattern, replacement as string), source);
}
