import type { Analysis, Invocation, Word } from '../../shell/types.ts';
import type { Draft } from '../draft.ts';
import type { Origin } from '../finding.ts';
import { knownWord } from '../grammar/arguments.ts';
import type { ClassifyOptions } from '../types.ts';
import { draftFileUse } from './draft.ts';
import { type Locations, resolveLocations } from './locations.ts';
import { findByEnding, findMention, findProtected, type Protected } from './paths.ts';
import { findFileProgram, listPathUses, type PathUse } from './programs.ts';

type Place = { cwd: string | undefined; links: boolean; options: ClassifyOptions };

// These hand a CLI its own configuration, which it reads in any case.
const ownConfigurationFlag = /^(?:--config-path|--config-file|-c)(?:=|$)/;
const locatingVariable = /\$(?:\{(HOME|OPENCLAW_\w+)(?::?-[^{}]*)?\}|(HOME|OPENCLAW_\w+)\b)/g;
const unknownStretch = /\$\{[^{}]*\}|\$\([^()]*\)|`[^`]*`|\$[\w@*]+/g;

/** The uses of protected files among a command's words and redirections: at most one for each program. */
export function draftFileUses(command: string, analysis: Analysis, options: ClassifyOptions): Array<[Draft, Origin]> {
  const drafts: Array<[Draft, Origin]> = [];
  let commandMention: { found: Protected | undefined } | undefined;
  const findInCommand = () => (commandMention ??= { found: findMention(command) }).found;
  for (const invocation of analysis.invocations) {
    const draft = draftProgram(invocation, options, findInCommand);
    if (draft) {
      drafts.push([draft, invocation]);
    }
  }

  for (const { path, access, cwd, source } of analysis.redirections) {
    const found = path.value === '/dev/null' ? undefined : check({ word: path, access }, { cwd, links: true, options });
    if (found) {
      drafts.push([draftFileUse(path, access, found), { program: '', arguments: [], via: [], source }]);
    }
  }

  return drafts;
}

function draftProgram(
  invocation: Invocation,
  options: ClassifyOptions,
  findInCommand: () => Protected | undefined,
): Draft | undefined {
  const entry = findFileProgram(invocation.program);
  const place = { cwd: invocation.cwd, links: entry !== undefined && !invocation.elsewhere, options };
  for (const use of entry ? listPathUses(invocation, entry) : listPossibleUses(invocation)) {
    const found = check(use, place);
    if (found) {
      return draftFileUse(use.word, !entry && found.secret ? 'read' : use.access, found);
    }
  }

  if (entry?.access !== 'code') {
    return undefined;
  }

  // With no operand the code comes from a here-document or a pipe, which only the whole command shows.
  const words = invocation.arguments;
  const readsInput = words.some(({ text }) => text === '-') || words.every(({ text }) => text.startsWith('-'));
  const code = words.filter(({ text }) => /[\s(]/.test(text)).map(({ text }) => text);
  const found = readsInput ? findInCommand() : findMention(code.join('\n'));
  return found && { ...draftFileUse(knownWord(''), found.secret ? 'read' : 'write', found), targets: [], operands: [] };
}

// An unfamiliar program may do anything to a path, which may follow a prefix, as in `if=path` or `@path`.
function listPossibleUses({ program, arguments: words }: Invocation): PathUse[] {
  const uses: PathUse[] = [];
  const isCli = program === 'aliyun' || program.startsWith('ossutil');
  for (const [index, word] of words.entries()) {
    const { text } = word;
    if (!/[./]|OPENCLAW_/.test(text) || /^(?:https?|oss):\/\/|["\n]/.test(text)) {
      continue;
    }

    if (
      isCli &&
      (ownConfigurationFlag.test(text) || /^(?:--config-path|--config-file|-c)$/.test(words[index - 1]?.text ?? ''))
    ) {
      continue;
    }

    for (const part of /[=@:]/.test(text) ? [text, ...text.split(/[=@:]/, 4)] : [text]) {
      if (/[./]|OPENCLAW_/.test(part) && !/^\.\/?$/.test(part)) {
        const value = word.value === undefined ? undefined : part;
        uses.push({ word: part === text ? word : { ...word, text: part, value }, access: 'write', depth: 'near' });
      }
    }
  }

  return uses;
}

function check(use: PathUse, { cwd, links, options }: Place): Protected | undefined {
  const locations = resolveLocations(options);
  const { word } = use;
  const path = word.value ?? expandVariables(word, locations);
  const pattern = word.value ?? path.replaceAll(unknownStretch, '*');
  if (pattern === '') {
    return undefined;
  }

  // An unknown stretch counts as `*` only inside a protected place's own folder: `rm -r /tmp/$name` is harmless.
  const isGuess = pattern !== path;
  const depth = isGuess && use.depth ? 'near' : use.depth;
  const found =
    isGuess && pattern.startsWith('*')
      ? undefined
      : findProtected(pattern, { access: use.access, depth }, { cwd, locations, links });
  const couldBeAnywhere = isGuess || (/^[~/]/.test(path) && !/\s/.test(path) && path.includes('/.aliyun/'));
  return found ?? (couldBeAnywhere ? findByEnding(pattern, use) : undefined);
}

// The shell analysis leaves inherited variables unknown, but these few are what locates the protected places.
function expandVariables({ text }: Word, { home, state, config }: Locations): string {
  const values: Record<string, string> = { HOME: home, OPENCLAW_STATE_DIR: state, OPENCLAW_CONFIG_PATH: config };
  return text.replaceAll(locatingVariable, (typed, braced?: string, bare?: string) => values[braced ?? bare!] ?? typed);
}
