import { GAP } from '../../../code/gaps.ts';
import { listSources } from '../../../code/modules/sources.ts';
import { findApiHost, findSdk, mayReachOut } from '../../../code/reach.ts';
import type { ScriptLanguage } from '../../../code/syntax/form.ts';
import { trace } from '../../../code/trace.ts';
import type { CodeWord, Launch, Trace } from '../../../code/types.ts';
import { getOrCreate } from '../../../text/lazily.ts';
import type { Context, Session, ShellCall } from '../../context.ts';
import { recordDoubt } from '../../findings.ts';
import { inChild } from '../../programs/child.ts';
import { currentFolders } from '../../state/folders.ts';
import { holesIn, soleHole } from '../../values/holes.ts';
import { findMention, isGuarded } from '../../values/mentions.ts';
import { withholdDigest } from '../source-digest.ts';
import { followDeeds } from './deeds.ts';
import { settleObstacles } from './obstacles.ts';
import { sourceReason, subjectOf } from './reasons.ts';
import { joinStrings, searchCode } from './search.ts';
import { describeStart, type LimitedStart } from './start.ts';
import type { Code, Traced } from './types.ts';

const sharedSteps = new WeakMap<Session, Launch['shared']>();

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
  const runner = { name: language === 'python' ? 'python' : 'node' };
  for (const cwd of code.path === undefined ? folders : folders.slice(0, 1)) {
    const start = describeStart(code, language, cwd, call, context);
    const text = listSources(start)
      .map((source) => source.text)
      .join('\n');
    const withArguments = `${text}\n${start.arguments.map((word) => word.text).join(' ')}`;
    const hasCloud = (findSdk(text, start.sdks) ?? findApiHost(withArguments, start.sdks)) !== undefined;
    const isLinked = hasCloud || hasName(withArguments);
    // A trace finds programs, SDK calls, requests, files and obstacles. Calls need an SDK, and requests count only
    // with an API's host. Obstacles count only with one of those or a guarded name. The rest need a sign in the text.
    if (isLinked || mayReachOut(text) || context.session.options.namesProtected?.(text) || start.isCutShort()) {
      inChild(runner, { ...context, expanding: [...context.expanding, name] }, (inner) =>
        follow(start, { code, call, cwd: start.cwd, text }, { hasCloud, isLinked }, inner),
      );
    }
  }
}

/** `hasCloud` says that the text names an SDK or an API's host, and `isLinked` that it names those or a guarded program. */
type Signs = { hasCloud: boolean; isLinked: boolean };

function follow(start: LimitedStart, traced: Traced, { hasCloud, isLinked }: Signs, context: Context): void {
  const { session } = context;
  const { invocations, blindSpots } = session.findings;
  const [invocationCount, spotCount] = [invocations.length, blindSpots.length];
  const findCalled = () => invocations.slice(invocationCount).find(({ program }) => isGuarded(program))?.program;
  const shared = getOrCreate(sharedSteps, session, () => ({ steps: 0 }));
  const pointsToCloud = (source: string) => isLinked || hasName(source) || findSdk(source, start.sdks) !== undefined;
  const run = (how: Partial<Launch>) => {
    const result = trace({ ...start, shared, pointsToCloud, ...how });
    if (start.isCutShort()) {
      result.deeds.push({ kind: 'obstacle', obstacle: 'limit', path: traced.code.path, offset: 0 });
      withholdDigest(context);
    }
    const placeOf = followDeeds(result, traced, context);
    return { sources: result.sources, link: settleObstacles(result, traced, findCalled(), placeOf, context) };
  };

  const { link, sources } = run({});
  // Finding nothing proves nothing, unless a subcommand chose it. Such a script is judged for all that it can do.
  const foundNothing = findCalled() === undefined && blindSpots.length === spotCount;
  if ((link !== undefined || hasCloud) && foundNothing && !hasSubcommand(start.arguments, sources)) {
    run({ isExhaustive: true, arguments: [{ text: GAP, isMany: true }] });
  }
}

function hasSubcommand(words: readonly CodeWord[], sources: Trace['sources']): boolean {
  const strings = new Set(sources.flatMap((source) => source.strings));
  return (
    /^(?:--help|-h|--version)$/.test(words[0]?.text ?? '') ||
    words.some(({ text }) => /^[a-z]/.test(text) && strings.has(text))
  );
}

function hasName(source: string): boolean {
  return findMention(joinStrings(source))?.leading === true;
}
