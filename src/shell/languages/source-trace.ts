import { GAP, GAPS } from '../../code/gaps.ts';
import { findSdk, mayReachCloud } from '../../code/reach.ts';
import type { Language } from '../../code/syntax/form.ts';
import { trace } from '../../code/trace.ts';
import type { Launch } from '../../code/types.ts';
import type { Context, Session, ShellCall } from '../context.ts';
import { recordDoubt } from '../findings.ts';
import { inChild } from '../programs/child.ts';
import { locatePath, textOf } from '../programs/locate.ts';
import { askToSplit } from '../programs/scripts.ts';
import { currentFolders, isFolder } from '../state/folders.ts';
import { ownValues } from '../state/variables.ts';
import { HOLE, holesIn, isKnown, soleHole } from '../values/holes.ts';
import { guardedNames } from '../values/mentions.ts';
import { followDeeds } from './source-deeds.ts';
import { sourceReason } from './source-reasons.ts';
import { searchCode, subjectOf } from './source-search.ts';
import type { Code } from './source-search.ts';

const shared = new WeakMap<Session, Launch['shared']>();

/** Traces a script, and follows what it does in the shell. */
export function traceCode(code: Code, language: Language, call: ShellCall, context: Context): void {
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
    const launch = describeLaunch(code, language, cwd, call, context);
    if (code.module !== undefined || mayReachCloud(code.text, launch)) {
      const runner = language === 'python' ? 'python' : 'node';
      inChild({ name: runner }, { ...context, expanding: [...context.expanding, name] }, (inner) =>
        follow(code, launch, call, inner),
      );
    }
  }
}

function follow(code: Code, launch: Launch, call: ShellCall, context: Context): void {
  const { invocations, blindSpots } = context.session.findings;
  const [start, spots] = [invocations.length, blindSpots.length];
  const traced = trace(launch);
  const isLinked =
    followDeeds(traced, { code, call, cwd: launch.cwd }, context) ||
    traced.sources.some(({ text }) => findSdk(text, launch.sdks));
  const hasFound =
    blindSpots.length > spots || invocations.slice(start).some(({ program }) => guardedNames().includes(program));
  // Finding nothing proves nothing, unless the arguments chose it. Such a script is judged for all that it can do.
  const [first] = launch.arguments;
  const isSelected =
    first &&
    (/^(?:--help|-h)$/.test(first.text) ||
      first.isMany ||
      traced.sources.some(({ strings }) => strings.includes(first.text)));
  if (isLinked && !hasFound && !isSelected) {
    followDeeds(
      trace({ ...launch, isDoubted: true, arguments: [{ text: GAP, isMany: true }] }),
      { code, call, cwd: launch.cwd },
      context,
    );
  }
}

function describeLaunch(code: Code, language: Language, cwd: string, call: ShellCall, context: Context): Launch {
  const { session } = context;
  shared.set(session, shared.get(session) ?? { programs: new Map(), steps: 0 });
  const texts = new Map<string, string | undefined>();
  const read = (path: string) => {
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
  };
}

function withGaps(text: string): string {
  return text.replaceAll(GAPS, '\uFFFD').replace(HOLE, GAP);
}
