import { LETTER } from '../../text/files.ts';
import type { Context, ShellCall } from '../context.ts';
import { readStream } from '../state/files.ts';
import { currentFolders, resolvePaths } from '../state/folders.ts';
import { fileKey } from '../state/keys.ts';
import { display, HOLE, type HoleOrigin, holeText, isKnown } from '../values/holes.ts';
import { guardedNames, isGuarded } from '../values/mentions.ts';
import { compilePattern } from '../values/patterns.ts';
import { literal, madeFrom, unknown, type Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { lookUpProgram, type ProgramFacts } from './catalog.ts';
import { hasSecrets, keepShownSecrets, substitutedSecrets } from './secrets/variables.ts';
import { describeFiltering } from './text/lines.ts';
import { listPaths } from './text/listings.ts';

/** Unknown output that remembers what it was made from: the arguments, the input and the files that they name. */
export function guessOutput(call: ShellCall, context: Context): Value {
  const { program, words } = call;
  if (isGuarded(program)) {
    return unknown({ typed: '…', origin: words[0]?.text === 'completion' ? 'trusted' : 'opaque' });
  }
  const facts = lookUpProgram(program);
  const isDate = program === 'date' && words.some(({ text }) => /^\+(?:%[YmdHMSsFTzNjy]|[\w:./-])+$/.test(text));
  if (facts?.initializer) {
    return unknown({ typed: '…', origin: 'trusted' });
  }
  if (isDate || (facts?.number && words.every(({ text }) => /^-[a-z]$/.test(text)))) {
    return unknown({ typed: '…', origin: 'trusted', plain: true });
  }

  const input = context.streams[0]?.contents ? readStream(0, context) : [];
  const [folder] = currentFolders(context);
  const paths: string[] = [];
  const data = [...input];
  const spelled: Value[] = [];
  for (const word of words) {
    const { text } = word;
    spelled.push(...spellings(word));
    if (FILE_NAME.test(isKnown(text) ? text : text.replace(HOLE, 'x'))) {
      paths.push(text[0] === '/' ? text : `${folder}/${text.replace(/^\.\//, '')}`);
      for (const { items } of context.store.get(fileKey(paths.at(-1)!))) {
        data.push(...items);
      }
    }
  }
  const keys = program === 'envsubst' ? substitutedSecrets(input, context) : [];
  const sources = [...words, ...data, ...spelled, ...keys];
  const hole = summarize(sources, findOrigin(call, facts, data));
  hole.files = paths.length > 0 && !context.remote ? [...(hole.files ?? []), ...paths] : hole.files;
  // The names of files pass through a filter, but are not in what a program says about those files.
  hole.paths =
    listPaths(call, (name) => resolvePaths(name, context)) ?? (facts?.filter ? summarize(input).paths : undefined);
  hole.filtered = facts?.filter ? describeFiltering(call, input, context) : undefined;
  const output = madeFrom(sources, holeText(hole));
  return hasSecrets(context) ? keepShownSecrets(output, call, context) : output;
}

function findOrigin(
  { program, words }: ShellCall,
  facts: ProgramFacts | undefined,
  data: readonly Value[],
): HoleOrigin {
  if (isEncoding(program, words)) {
    return 'opaque';
  }
  if (facts?.decoder) {
    return 'decoded';
  }
  if (facts?.downloader || words.some(({ text }) => facts?.fetches?.test(text))) {
    return 'downloaded';
  }
  // Scripts often cut up their own path, which spells nothing new.
  const isSpelled =
    data.some(({ text }) => text !== '') &&
    data.every(({ text, marks }) => isKnown(text) && (marks.length > 0 || !text.includes('/')));
  return isSpelled && (facts?.reader || facts?.interpreter || program.endsWith('sed')) ? 'computed' : 'opaque';
}

const FILE_NAME = new RegExp(String.raw`^(?:\.{0,2}/)*\.?[${LETTER}][${LETTER}./ +@,()-]*$`);

/** Guarded names that a pattern such as `aliy*`, or strings side by side, may stand for in the output. */
function spellings({ text }: Value): Value[] {
  if ((isKnown(text) && !/[*?]|["'][ ,+]+["']/.test(text)) || text.length > 400) {
    return [];
  }
  const name = display(text.slice(text.lastIndexOf('/') + 1));
  const isPattern = /^[*?]?[a-z]{3}[a-z*?]*$/.test(name);
  const joined = text.replace(/["'][ ,+]+["']/g, '');
  const isJoined = (guarded: string) =>
    joined.includes(text.includes(guarded) ? `"${guarded}"` : guarded) && joined !== text;
  return guardedNames()
    .filter((guarded) => (isPattern ? compilePattern(name, guarded)?.(guarded) : isJoined(guarded)))
    .map(literal);
}

function isEncoding(program: string, words: readonly Value[]): boolean {
  const decodes = words.some(({ text }) => /^-\w*[dDr]|^--(?:decode|decrypt|revert|decompress)/.test(text));
  return /^(?:base\w+|xxd|openssl|gzip|bzip2|xz)$/.test(program) && !decodes;
}
