import { homedir } from 'node:os';
import { knownWord } from '../grammar/words.ts';
import { expandHome } from '../machine/machine.ts';
import type { FileAction } from '../model/action.ts';
import { findSelfRunning } from '../shell/programs/later/places.ts';
import { readText } from '../text/files.ts';
import { quoteWords } from '../text/quote.ts';
import { classifyCommand } from './command.ts';
import { createPlainRedactor, toFinding } from './finding.ts';
import { draftFileUse } from './protection/draft.ts';
import { findByEnding } from './protection/names.ts';
import { findProtected } from './protection/paths.ts';
import { toAnalysisOptions } from './shell.ts';
import { Survey } from './survey.ts';
import type { Classification, ClassifyOptions, Finding } from './types.ts';

type FileAccess = Pick<FileAction, 'paths' | 'access' | 'content' | 'edits'>;

/** Judges a call of a host's file tools: what it does to protected files, and what it writes to a file that runs by itself. */
export function classifyFileAccess(action: FileAccess, options: ClassifyOptions): Classification {
  const { paths, access } = action;
  const survey = new Survey(options);
  const place = { cwd: options.cwd, survey, links: true };
  const redactor = createPlainRedactor();
  const findings = paths.flatMap((path) => {
    // A search tool reads the folder that it is given, and a patch can remove one.
    const use = { access, depth: 'near' } as const;
    const found = findProtected(path, use, place) ?? findByEnding(path, use, survey.locations);
    const word = knownWord(path);
    const site = { program: access, arguments: [word], via: [] };
    return found ? toFinding([draftFileUse(word, access, found), site], redactor) : [];
  });
  const later = access === 'write' ? paths.flatMap((path) => findLaterCalls(path, action, survey)) : [];
  return {
    findings: [...findings, ...later],
    command: quoteWords([access, ...paths.map((path) => redactor.text(path))]),
    scripts: [],
  };
}

/** Shell text that writes the same. What an edit makes of a file is not known. */
export function toShellText({ paths, content }: FileAccess, home = homedir()): string {
  const source = content === undefined ? 'base64 -d' : quoteWords(['printf', '%s', content]);
  return paths.map((path) => `${source} > ${quoteWords([expandHome(path, home)])}`).join('\n');
}

// What an edited file already did is its owner's, so only the calls that the edit brings count.
function findLaterCalls(typed: string, { content, edits }: FileAccess, survey: Survey): Finding[] {
  const { options } = survey;
  const path = survey.resolve({ cwd: options.cwd, elsewhere: false }, typed) ?? typed;
  if (!findSelfRunning(path, toAnalysisOptions(survey))) {
    return [];
  }

  const findIn = (text: string) =>
    classifyCommand(toShellText({ paths: [path], access: 'write', content: text }), options).findings.filter(
      ({ operation }) => operation.cli !== 'file',
    );
  const old = readText(path) ?? '';
  const known = new Set(findIn(old).map(({ operation }) => operation.command));
  const edited = edits?.reduce(
    (text, { before, after }) =>
      before && text.includes(before) ? text.replaceAll(before, () => after) : `${text}\n${after}`,
    old,
  );
  return findIn(content ?? edited ?? '').filter(
    ({ operation }) => !known.has(operation.command) || operation.effect === 'unknown',
  );
}
