import path from 'node:path';
import { GAP, GAPS, isKnown } from '../../code/gaps.ts';
import { findApiHost, findSdk } from '../../code/reach.ts';
import type { CodeWord, Deed, GapKind, Setting, Trace } from '../../code/types.ts';
import { toCall } from '../call.ts';
import type { Context, ShellCall } from '../context.ts';
import { recordBlindSpot, recordDoubt, recordInvocation, recordRedirection } from '../findings.ts';
import { inChild, runInShell } from '../programs/child.ts';
import { setFolders } from '../state/folders.ts';
import { innerUnit } from '../syntax/unit.ts';
import type { CodePlace, Unit } from '../syntax/unit.ts';
import { holeText } from '../values/holes.ts';
import { NO_MARKS } from '../values/marks.ts';
import { findMention, guardedNames, readGlimpse } from '../values/mentions.ts';
import type { Mention } from '../values/mentions.ts';
import { literal, slice } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { sourceReason } from './source-reasons.ts';
import { searchCode, subjectOf } from './source-search.ts';
import type { Code } from './source-search.ts';

/** The script that was traced, with its arguments and its folder. */
type Traced = { code: Code; call: ShellCall; cwd: string };
type Gap = { gap: GapKind; path: string | undefined; offset: number };

/** Records what a script does. Returns whether anything in it points to a guarded program. */
export function followDeeds(trace: Trace, traced: Traced, context: Context): boolean {
  const { invocations, links } = context.session.findings;
  const start = invocations.length;
  const placeOf = createPlaces(trace, traced);
  const gaps: Gap[] = [];
  const written = trace.deeds
    .flatMap((deed) => (deed.kind === 'file' && deed.access === 'write' ? deed.file : []))
    .filter((file) => /\.(?:sh|py|[cm]?js)$/.test(file));
  for (const deed of trace.deeds) {
    const command =
      deed.kind === 'shell' ? deed.text : deed.kind === 'program' ? deed.words.map(({ text }) => text).join(' ') : '';
    if (deed.kind === 'gap' || written.some((file) => command.includes(path.basename(file)))) {
      gaps.push({ gap: 'program', ...deed });
    }
    followDeed(deed, placeOf(deed), trace, traced, context);
  }

  const strings = trace.sources
    .flatMap((source) => source.strings.map((text) => `"${text}"`))
    .join('\n')
    .replaceAll(GAPS, '$');
  const mention = findMention(strings);
  const called = invocations.slice(start).find(({ program }) => guardedNames().includes(program))?.program;
  const program = trace.sdks[0]?.program ?? called ?? (mention?.call || mention?.leading ? mention.program : undefined);
  links.push(...((called ?? mention?.call) ? [program!] : []));
  for (const gap of gaps) {
    const subject = subjectOf(gap, traced.call);
    const isUnread = gap.gap === 'syntax' || gap.gap === 'limit';
    const text = isUnread ? [traced.code, ...trace.sources].map((source) => source.text).join('\n') : strings;
    const sdks = context.session.options.sdks ?? [];
    const link = program ?? findSdk(text, sdks)?.program ?? (isUnread ? findApiHost(text, sdks)?.program : undefined);
    if (link !== undefined) {
      recordBlindSpot(sourceReason(gap.gap, { subject }), naming(link), placeOf(gap), context);
    } else if (gap === gaps[0] || isUnread) {
      // A text search still finds a call that it is given, and the scripts that it names.
      searchCode(
        isUnread ? traced.code : { ...traced.code, text: `${strings}\n${listVariables(trace)}` },
        isUnread ? { extension: path.extname(gap.path ?? '.py') } : undefined,
        traced.call,
        context,
      );
    }
    if (link === undefined && (gap.gap === 'program' || gap.gap === 'evaluated')) {
      recordDoubt(sourceReason(gap.gap, { subject }), placeOf(gap), context);
    }
  }
  return program !== undefined;
}

function followDeed(deed: Deed, place: CodePlace, trace: Trace, traced: Traced, context: Context): void {
  const subject = subjectOf(deed, traced.call);
  const toValues = (words: CodeWord[]) => words.map((word) => toValue(word, traced));
  switch (deed.kind) {
    case 'program':
      return inSetting(deed, place, traced, context, (inner) =>
        inner.shell.runProgram(toCall(toValues(deed.words), place), inner),
      );
    case 'shell':
      return inSetting(deed, place, traced, context, (inner) =>
        runInShell(toValue(deed, traced), inner.via.at(-1)!, place, inner),
      );
    case 'file':
      return recordRedirection(toValue({ text: deed.file }, traced), deed.access, place, context);
    case 'request':
      return followRequest(deed, place, trace, traced, context);
    case 'sdk': {
      const { library, program, words, hasOwnKeys, isUnknown } = deed.call;
      if (isUnknown) {
        const { glimpse } = readGlimpse(words.map(({ text }) => text));
        recordBlindSpot(sourceReason('sdk', { subject, library }), { ...naming(program), glimpse }, place, context);
        return;
      }
      return inSetting(deed, place, traced, { ...context, via: [...context.via, library] }, (inner) => {
        const call = toCall([literal(program), ...toValues(words)], place);
        for (const invocation of recordInvocation(call, {
          ...inner,
          elsewhere: inner.elsewhere || hasOwnKeys === true,
        })) {
          invocation.isSdk = true;
        }
      });
    }
    default:
  }
}

const SIGNS = /\bhmac\b|createHmac|Hmac[A-Z]|SigV4|AWS4Auth|aws4|SignatureV4/i;

/** A request that is not signed by hand is judged as the same `curl` would be. */
function followRequest(
  deed: Deed & { kind: 'request' },
  place: CodePlace,
  { sources, sdks }: Trace,
  traced: Traced,
  context: Context,
): void {
  const known = context.session.options.sdks ?? [];
  const [, host = '', route = ''] = /^(?:\w+:\/\/)?([^/?]*)([^?]*)/.exec(deed.url)!;
  // Where the host is unknown and no SDK needs one, any that the script names may be meant.
  const isOpen = !isKnown(host.slice(-1)) && sdks.length === 0;
  const cloud = findApiHost(isOpen ? sources.flatMap(({ strings }) => strings).join(' ') : host + route, known);
  if (cloud && (sources.some(({ text }) => SIGNS.test(text)) || (isOpen && deed.method !== 'GET'))) {
    recordBlindSpot(
      sourceReason('signed', { subject: subjectOf(deed, traced.call) }),
      naming(cloud.program),
      place,
      context,
    );
  } else if (cloud && !isOpen) {
    const words = ['curl', '-G', '-X', deed.method, deed.url, ...(deed.body ? ['--data', deed.body] : [])];
    recordInvocation(
      toCall(
        words.map((text) => toValue({ text }, traced)),
        place,
      ),
      context,
    );
  }
}

function inSetting(
  deed: Setting & { input?: string },
  place: CodePlace,
  traced: Traced,
  context: Context,
  action: (inner: Context) => unknown,
): void {
  const input =
    deed.input === undefined
      ? traced.code.isInput
        ? undefined
        : context.streams[0]
      : { contents: [toValue({ text: deed.input }, traced)] };
  inChild({ name: context.via.at(-1)! }, { ...context, streams: { 0: input } }, (inner) => {
    if (deed.cwd !== traced.cwd) {
      setFolders([toValue({ text: deed.cwd }, traced).text], inner);
    }
    for (const [name, text] of Object.entries(deed.env)) {
      inner.shell.setEnvironment(name, toValue({ text }, traced), place, inner);
    }
    action(inner);
  });
}

// A word that comes from the command keeps its marks, by which redaction finds it there.
function toValue({ text, isMany }: CodeWord, { call, code }: Traced): Value {
  if (!isKnown(text)) {
    return { ...literal(text.replaceAll(GAPS, () => holeText({ typed: '…', origin: 'opaque' }))), splits: isMany };
  }
  const source = [...call.words, ...(code.marks ? [{ text: code.text, marks: code.marks }] : [])].find(
    (each) => text.length > 3 && each.text.includes(text),
  );
  const from = source?.text.indexOf(text) ?? 0;
  return source ? slice(source, from, from + text.length) : literal(text);
}

function createPlaces({ sources }: Trace, { code, call }: Traced): (at: Pick<Gap, 'path' | 'offset'>) => CodePlace {
  const units = new Map<string | undefined, Unit>(
    sources.map(({ text, path: file }) => [file, { text, marks: NO_MARKS, file: file?.replaceAll(GAP, '…') }]),
  );
  units.set(undefined, innerUnit({ text: code.text, marks: code.marks ?? NO_MARKS }, call.place));
  return ({ path: file, offset }) => (units.has(file) ? { unit: units.get(file)!, position: offset } : call.place);
}

function listVariables({ sources }: Trace): string {
  return sources.flatMap(({ text }) => text.match(/(?<=\benv\.)\w+/g) ?? []).join(' ');
}

function naming(program: string): Mention {
  return { program, glimpse: [], call: true, leading: true };
}
