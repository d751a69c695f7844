import { GAP, GAPS } from '../../code/gaps.ts';
import { listSources } from '../../code/modules/sources.ts';
import { findApiHost, findSdk, mayReachOut } from '../../code/reach.ts';
import type { ScriptLanguage } from '../../code/syntax/form.ts';
import { trace } from '../../code/trace.ts';
import type { Launch } from '../../code/types.ts';
import type { Context, Session, ShellCall } from '../context.ts';
import { recordDoubt } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { inChild } from '../programs/child.ts';
import { locatePath, textOf } from '../programs/locate.ts';
import { askToSplit } from '../programs/scripts.ts';
import { currentFolders, isFolder } from '../state/folders.ts';
import { ownValues } from '../state/variables.ts';
import { HOLE, holesIn, isKnown, soleHole } from '../values/holes.ts';
import { findMention, guardedNames } from '../values/mentions.ts';
import { followDeeds } from './source-deeds.ts';
import { withholdDigest } from './source-digest.ts';
import { settleGaps } from './source-gaps.ts';
import { sourceReason } from './source-reasons.ts';
import { joinStrings, searchCode, subjectOf } from './source-search.ts';
import type { Code } from './source-search.ts';

const STANDARD_LIBRARY = /^\/(?:usr|opt)\/(?:.*\/)?lib(?:64)?\/python3\.\d+\/(?!site-packages|dist-packages)/;
const SPARE_FILES = 50;
const shared = new WeakMap<Session, Launch['shared']>();

/** Traces a script, and follows what it does in the shell. */
export function traceCode(code: Code, language: ScriptLanguage, call: ShellCall, context: Context): void {
  const name = code.path ?? code.module ?? code.text;
  if (context.expanding.filter((active) => active === name).length > 1) {
    recordDoubt(sourceReason('program', { subject: subjectOf(code, call) }), call.place, context);
    return;
  }
  // Where the command fills in part of the code, that part may be anything.
  if (soleHole(code.text.trim()) || holesIn(code.text).some(({ mention }) => mention?.call)) {
    searchCode(code, undefined, call, context);
  }
  const folders = currentFolders(context);
  for (const cwd of code.path === undefined ? folders : folders.slice(0, 1)) {
    const runner = language === 'python' ? 'python' : 'node';
    follow(code, describeLaunch(code, language, cwd, call, context), call, (action) =>
      inChild({ name: runner }, { ...context, expanding: [...context.expanding, name] }, action),
    );
  }
}

function follow(
  code: Code,
  given: Launch & { isCutShort(): boolean },
  call: ShellCall,
  enter: (action: (context: Context) => void) => void,
): void {
  const text = listSources(given)
    .map((source) => source.text)
    .join('\n');
  const all = `${text}\n${given.arguments.map((word) => word.text).join(' ')}`;
  const hasCloud = findSdk(text, given.sdks) !== undefined || findApiHost(all, given.sdks) !== undefined;
  if (!hasCloud && !mayReachOut(text) && !given.isCutShort()) {
    return;
  }
  const isLinked = hasCloud || hasName(all);
  const launch = {
    ...given,
    pointsToCloud: (source: string) => isLinked || hasName(source) || findSdk(source, given.sdks) !== undefined,
  };
  const traced = { code, call, cwd: launch.cwd, text };
  enter((context) => {
    const { invocations, blindSpots } = context.session.findings;
    const [start, spots] = [invocations.length, blindSpots.length];
    const findCalled = () => invocations.slice(start).find(({ program }) => guardedNames().includes(program))?.program;
    const run = (how: Launch) => {
      const result = trace(how);
      if (given.isCutShort()) {
        result.deeds.push({ kind: 'gap', gap: 'limit', path: code.path, offset: 0 });
        withholdDigest(context);
      }
      const placeOf = followDeeds(result, traced, context);
      return { ...result, link: settleGaps(result, traced, findCalled(), placeOf, context) };
    };
    const { link, sources } = run(launch);
    // Finding nothing proves nothing, unless a subcommand chose it. Such a script is judged for all that it can do.
    const isChosen = launch.arguments.some(
      (word, index) =>
        (index === 0 && /^(?:--help|-h|--version)$/.test(word.text)) ||
        (/^[a-z]/.test(word.text) && sources.some(({ strings }) => strings.includes(word.text))),
    );
    if ((link !== undefined || hasCloud) && !isChosen && findCalled() === undefined && blindSpots.length === spots) {
      run({ ...launch, isDoubted: true, arguments: [{ text: GAP, isMany: true }] });
    }
  });
}

function describeLaunch(
  code: Code,
  language: ScriptLanguage,
  cwd: string,
  call: ShellCall,
  context: Context,
): Launch & { isCutShort(): boolean } {
  const { session } = context;
  shared.set(session, shared.get(session) ?? { steps: 0 });
  const texts = new Map<string, string | undefined>();
  let isCutShort = false;
  const read = (path: string) => {
    if (STANDARD_LIBRARY.test(path)) {
      return undefined;
    }
    // A large project must not use up what a command may read.
    const { files, bytes } = session.findings;
    if ((files.size >= LIMITS.files - SPARE_FILES || bytes > LIMITS.size) && !files.has(path)) {
      isCutShort = true;
      return undefined;
    }
    const found = locatePath(path, context).filter(
      (file) => textOf(file, context) !== undefined && !askToSplit(file, call.place, context),
    );
    // A file that the command may have replaced runs as one text after the other.
    return found.length === 0 ? undefined : withGaps(found.map((file) => textOf(file, context)).join('\n'));
  };
  return {
    language,
    main: code.module ?? { text: withGaps(code.text), path: code.path && withGaps(code.path) },
    callsAll: code.callsAll,
    arguments: call.words.map(({ text, splits }) => ({ text: withGaps(text), isMany: splits })),
    cwd: withGaps(isKnown(cwd) ? cwd : `/${cwd}`),
    home: context.elsewhere ? undefined : session.options.home,
    variable: (name) =>
      context.store.exported.has(name) ? ownValues(name, context).map(({ text }) => withGaps(text)) : [],
    read: (path) => (texts.has(path) ? texts : texts.set(path, path.includes(GAP) ? undefined : read(path))).get(path),
    isFolder: (path) => !context.remote && isFolder(path, context),
    sdks: session.options.sdks ?? [],
    shared: shared.get(session)!,
    isCutShort: () => isCutShort,
  };
}

function hasName(source: string): boolean {
  return findMention(joinStrings(source))?.leading === true;
}

function withGaps(text: string): string {
  return text.replaceAll(GAPS, '\uFFFD').replace(HOLE, GAP);
}
