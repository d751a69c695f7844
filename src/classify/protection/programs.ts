import { basename } from 'node:path';
import filePrograms from '../../../grammars/file-programs.json' with { type: 'json' };
import { knownStart, knownWord, sliceWord, typedWord } from '../../grammar/words.ts';
import { hasOutput, listOutputs } from '../../shell/programs/files/outputs.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { literal } from '../../shell/values/value.ts';
import { lazily } from '../../text/lazily.ts';
import { byEachName, listNames } from '../../text/lists.ts';
import type { Site } from '../finding.ts';
import { indexClis } from '../guarded.ts';
import type { Survey } from '../survey.ts';
import type { Use } from './paths.ts';
import type { FileProgram } from './schema.ts';

export type FileUser = Site & Pick<Invocation, 'cwd' | 'otherFolders' | 'remote'>;

export type PathUse = Use & { word: Word };

// These hand a CLI its own configuration, which it reads in any case.
const ownConfigurationFlag = /^(?:--\w*config(?:-path|-file|uration)?|-c)=[^=]*$/;

const programs = lazily(() =>
  byEachName(Object.fromEntries((filePrograms as FileProgram[]).map((entry) => [entry.programs.join(' '), entry]))),
);

/** What is known of how a program treats the files that it is given. `python3.12` counts as `python`. */
export function findFileProgram(program: string): FileProgram | undefined {
  return programs().get(program) ?? programs().get(program.replace(/\d[\d.]{0,8}$/, ''));
}

/** The paths among a known program's words, and what it does to each. */
export function listPathUses(user: FileUser, entry: FileProgram): PathUse[] {
  return [...listOutputUses(user), ...listOperandUses(user, entry)];
}

function listOutputUses({ program, arguments: words }: FileUser): PathUse[] {
  if (!hasOutput(program)) {
    return [];
  }

  const byText = new Map(words.map((word) => [word.text, word]));
  return listOutputs({ program, words: words.map(({ text }) => literal(text)) }).map((text) => ({
    word: byText.get(text) ?? typedWord(text),
    access: 'write',
    depth: 'near',
  }));
}

function listOperandUses({ arguments: words }: FileUser, entry: FileProgram): PathUse[] {
  const access = hasFlag(words, entry.writesWith) ? 'write' : entry.access;
  if (access === 'none' || onlyLists(words, entry.listsWith)) {
    return [];
  }

  const depth = hasFlag(words, entry.deepWith) ? 'deep' : entry.depth;
  const operands = applyFolderFlag(words, entry.folderFlag)
    .map(asOperand)
    .filter((word) => word !== undefined);
  // The first operand of `grep` or `sed` is a pattern, not a path.
  const paths = entry.patternUnless === undefined || hasFlag(words, entry.patternUnless) ? operands : operands.slice(1);
  if (access === 'copy' || access === 'move') {
    return listCopyUses(words, paths, { access: access === 'move' ? 'write' : 'read', depth });
  }

  const searchesHere = paths.length === 0 && depth !== undefined && entry.patternUnless !== undefined;
  const names = listNameFilters(words, entry.onlyWith);
  const uses = (searchesHere ? [knownWord('.')] : paths).map((word): PathUse => ({
    word,
    access: access === 'write' ? 'write' : 'read',
    depth,
    names,
  }));
  return entry.opens === undefined ? uses : uses.concat(listOpened(words, entry.opens));
}

// As in `sed 'r file'`.
function listOpened(words: readonly Word[], pattern: string): PathUse[] {
  return words
    .filter(({ text }) => text.includes(' '))
    .flatMap(({ text }) => [...text.matchAll(new RegExp(pattern, 'g'))])
    .map(([, name]) => ({ word: knownWord(name!), access: 'read' }));
}

// `--include='*.py'`. One that starts with `!` leaves files out, which limits nothing that matters here.
function listNameFilters(words: readonly Word[], flags: string | undefined): string[] | undefined {
  if (!hasFlag(words, flags)) {
    return undefined;
  }

  const names = words.flatMap(({ text }, index) => {
    const flag = listNames(flags).find((each) => text === each || text.startsWith(`${each}=`));
    const value = flag === text ? words[index + 1]?.value : words[index]!.value?.slice(`${flag}=`.length);
    return flag === undefined || value?.startsWith('!') ? [] : basename(value ?? '*');
  });
  return names.length > 0 ? names : undefined;
}

// A letter counts only among switches, since in `-e-l` or `-eall` it is part of a pattern.
function onlyLists(words: readonly Word[], flags: string | undefined): boolean {
  const isSwitch = ({ text }: Word, index: number) =>
    /^--|^-[rRiIwEFnHsl]+$/.test(text) && !/^-[e-]$/.test(words[index - 1]?.text ?? '');
  return hasFlag(words, flags) && hasFlag(words.filter(isSwitch), flags);
}

function hasFlag(words: readonly Word[], flags: string | undefined): boolean {
  return (
    flags !== undefined &&
    words.some(({ text }) => text[0] === '-' && listNames(flags).some((flag) => isFlag(text, flag)))
  );
}

function isFlag(text: string, flag: string): boolean {
  return flag.length === 2
    ? text.includes(flag[1]!) && /^-[a-z]/i.test(text)
    : text.startsWith(flag) && (text[flag.length] ?? '=') === '=';
}

// After `tar -C folder`, paths start from that folder.
function applyFolderFlag(words: readonly Word[], flag: string | undefined): readonly Word[] {
  const index = words.findIndex(({ text }) => text === flag);
  const folder = words[index + 1];
  if (index === -1 || !folder) {
    return words;
  }

  const later = words.slice(index + 2).map((word) => (/^[-/]/.test(word.text) ? word : joinWords(folder, word)));
  return words.slice(0, index).concat(later);
}

function joinWords(folder: Word, name: Word): Word {
  const text = `${folder.text}/${name.text}`;
  return { ...folder, text, value: folder.value === undefined || name.value === undefined ? undefined : text };
}

function asOperand(word: Word): Word | undefined {
  if (!word.text.startsWith('-')) {
    return word;
  }

  const cut = knownStart(word).indexOf('=');
  return cut === -1 || /^--(?:ex|in)clude/.test(word.text) ? undefined : sliceWord(word, cut + 1);
}

// The destination may be a folder, and then each source lands in it under its own name.
function listCopyUses(words: readonly Word[], paths: Word[], sourceUse: Use): PathUse[] {
  const flagIndex = words.findIndex(({ text }) => text === '-t' || text === '--target-directory');
  const destination = flagIndex === -1 ? paths.at(-1) : words[flagIndex + 1];
  if (!destination) {
    return [];
  }

  const sources = paths.filter((word) => word !== destination);
  const landed = sources.map((source): PathUse => {
    const word = joinWords(destination, { ...source, text: basename(source.text) });
    return { word, access: 'write', depth: sourceUse.depth && 'near' };
  });
  return [...sources.map((word) => ({ word, ...sourceUse })), { word: destination, access: 'write' }, ...landed];
}

/** An unfamiliar program may do anything to a path, which may follow a prefix, as in `if=path` or `@path`. */
export function listPossibleUses(user: FileUser, survey: Survey): PathUse[] {
  const { program, arguments: words } = user;
  const uses = listOutputUses(user);
  const cli = indexClis(survey.options.guarded).byProgram.get(program);
  const mayBePath = (text: string) =>
    /[./]/.test(text) ||
    (text.includes('$') && Object.hasOwn(survey.locations.variables, /\$\{?(\w+)/.exec(text)?.[1] ?? ''));
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    const { text } = word;
    if (!word.paths && (!mayBePath(text) || /^(?!file)\w+:\/\/|["\n]/.test(text))) {
      continue;
    }

    // A guarded CLI's provider says which files it uses. A hidden one is checked all the same, unless it is its settings.
    const option = text.startsWith('-') ? text : `${words[index - 1]?.text}=${text}`;
    if (cli?.provider && (!/\/\.\w/.test(text) || ownConfigurationFlag.test(option))) {
      continue;
    }

    for (const part of /[=@:]/.test(text) ? [text, ...text.split(/[=@:]/, 4)] : [text]) {
      if (word.paths || mayBePath(part)) {
        const value = word.value === undefined ? undefined : part;
        uses.push({
          word: part === text ? word : { ...word, text: part, value },
          access: 'write',
          depth: /^\.\/?$/.test(part) ? undefined : 'near',
        });
      }
    }
  }

  return uses;
}
