import type { Draft } from '../../grammar/draft.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Redirection } from '../../shell/types.ts';
import { LETTER } from '../../text/files.ts';
import type { Located, Site } from '../finding.ts';
import type { Survey } from '../survey.ts';
import { draftFileUse } from './draft.ts';
import { findInCode } from './names.ts';
import { type FileUser, findFileProgram, listPathUses, listPossibleUses } from './programs.ts';
import type { FileProgram } from './schema.ts';
import { findUse } from './words.ts';

const quotedPath = new RegExp(String.raw`["']([${LETTER}~./-]{2,400})(?=\\?["'])`, 'g');
const changesFiles =
  /["'](?:[wax]b?|r\+b?)\+?["']|write|append|unlink|remove|delete|rename|replace|\brm|copy|\bcp|move|\bmv|link|chmod|truncate|(?<!=)>|system|exec|spawn|process\.|sqlite|xargs/i;
// More than the folders that a glance follows, and few enough to keep the time linear.
const mostSearches = 8;

type Opened = {
  invocations: readonly FileUser[];
  redirections: ReadonlyArray<Omit<Redirection, 'source'> & Pick<Site, 'source'>>;
};

/** The uses of protected files, at most one for each program. */
export function draftFileUses(command: string, analysis: Opened, survey: Survey): Located[] {
  const drafts: Located[] = [];
  // The command is searched once for each folder, since a path in it may be relative.
  const searched = new Set<string | undefined>();
  const draftIn = (cwd: string | undefined, invocation: FileUser): Draft | undefined => {
    const entry = findFileProgram(invocation.program);
    const draft = draftWords(invocation, entry, cwd, survey);
    if (draft || !entry) {
      return draft;
    }

    if (searched.size < mostSearches && !searched.has(cwd) && takesPathsFromInput(invocation, entry)) {
      searched.add(cwd);
      return draftCode(command, cwd, survey);
    }

    const code = entry.access === 'code' ? invocation.arguments.filter(({ text }) => /[\s(]/.test(text)) : [];
    return code.length > 0 ? draftCode(code.map(({ text }) => text).join('\n'), cwd, survey) : undefined;
  };

  for (const invocation of analysis.invocations) {
    let draft = draftIn(invocation.cwd, invocation);
    for (const folder of invocation.otherFolders ?? []) {
      draft ??= draftIn(folder, invocation);
    }

    if (draft) {
      drafts.push([draft, invocation]);
    }
  }

  for (const { path, access, cwd, source } of analysis.redirections) {
    const place = { cwd, links: true, survey };
    const found = path.value === '/dev/null' ? undefined : findUse({ word: path, access }, place);
    if (found) {
      drafts.push([draftFileUse(path, access, found), { program: '', arguments: [], via: [], source }]);
    }
  }

  return drafts;
}

function draftWords(
  invocation: FileUser,
  entry: FileProgram | undefined,
  cwd: string | undefined,
  survey: Survey,
): Draft | undefined {
  // Another user shares our disk. On another machine, `rm -r /home` is no matter of ours.
  const isRemote = invocation.remote === true;
  const isListed = invocation.arguments.some(({ paths }) => paths);
  const links = (entry !== undefined || isListed) && !isRemote;
  for (const use of entry ? listPathUses(invocation, entry) : listPossibleUses(invocation, survey)) {
    const found = findUse(isRemote && use.depth ? { ...use, depth: 'near' } : use, { cwd, links, survey });
    if (found) {
      return draftFileUse(use.word, !entry && found.secret ? 'read' : use.access, found);
    }
  }

  return undefined;
}

// What comes through a here-document or a pipe is in no word, so only the whole command shows it.
function takesPathsFromInput({ arguments: words, via }: FileUser, { access }: FileProgram): boolean {
  return access === 'code'
    ? words.some(({ text }) => text === '-') || words.every(({ text }) => text.startsWith('-'))
    : access !== 'none' && via.includes('xargs') && words.some(({ value }) => value === undefined);
}

function draftCode(code: string, cwd: string | undefined, survey: Survey): Draft | undefined {
  const place = { cwd, links: false, survey };
  const access = changesFiles.test(code) ? 'write' : 'read';
  let found = findInCode(code, { access }, survey.locations);
  for (const [, path] of found ? [] : code.matchAll(quotedPath)) {
    found ??= /[./]/.test(path!) ? findUse({ word: knownWord(path!), access }, place) : undefined;
  }

  return found && draftFileUse(undefined, found.secret ? 'read' : 'write', found);
}
