import { GAP, GAPS, isKnown } from '../../../code/gaps.ts';
import { findApiHost } from '../../../code/reach.ts';
import type { CodeWord, Deed, Surroundings, Trace } from '../../../code/types.ts';
import { toCall } from '../../call.ts';
import type { Context } from '../../context.ts';
import { recordBlindSpot, recordInvocation, recordRedirection } from '../../findings.ts';
import { inChild, runInSh } from '../../programs/child.ts';
import { setFolders } from '../../state/folders.ts';
import { type CodePlace, innerUnit, type Unit } from '../../syntax/unit.ts';
import { holeText } from '../../values/holes.ts';
import { NO_MARKS } from '../../values/marks.ts';
import { callTo, readGlimpse } from '../../values/mentions.ts';
import { literal, slice, textsOf, type Value } from '../../values/value.ts';
import { sourceReason, subjectOf } from './reasons.ts';
import type { Traced } from './types.ts';

/** Records what a script does, but for its obstacles. Returns where each of its deeds is. */
export function followDeeds(trace: Trace, traced: Traced, context: Context): (deed: Deed) => CodePlace {
  const { code, call } = traced;
  const units = new Map<string | undefined, Unit>(
    trace.sources.map(({ text, path }) => [path, { text, marks: NO_MARKS, file: path?.replaceAll(GAP, '…') }]),
  );
  units.set(undefined, innerUnit({ text: code.text, marks: code.marks ?? NO_MARKS }, call.place));
  const placeOf = ({ path, offset }: Deed) =>
    units.has(path) ? { unit: units.get(path)!, position: offset } : call.place;
  trace.deeds.forEach((deed) => followDeed(deed, placeOf(deed), trace, traced, context));
  return placeOf;
}

function followDeed(deed: Deed, place: CodePlace, trace: Trace, traced: Traced, context: Context): void {
  const subject = subjectOf(deed, traced.call);
  const toValues = (words: CodeWord[]) => words.map((word) => toValue(word, traced));
  switch (deed.kind) {
    case 'program':
      return inSurroundings(deed, place, traced, context, (inner) =>
        inner.shell.runProgram(toValues(deed.words), place, inner),
      );
    case 'shell':
      return inSurroundings(deed, place, traced, context, (inner) =>
        runInSh(toValue(deed, traced), inner.via.at(-1)!, place, inner),
      );
    case 'file':
      return recordRedirection(toValue({ text: deed.file }, traced), deed.access, place, context);
    case 'request':
      return followRequest(deed, place, trace, traced, context);
    case 'sdk': {
      const { library, program, words, hasOwnKeys, isUnknown } = deed.call;
      if (isUnknown) {
        const { glimpse } = readGlimpse(textsOf(words));
        recordBlindSpot(sourceReason('sdk', { subject, library }), { ...callTo(program), glimpse }, place, context);
        return;
      }
      return inSurroundings(deed, place, traced, { ...context, via: [...context.via, library] }, (inner) => {
        const call = toCall([literal(program), ...toValues(words)], place);
        const elsewhere = inner.elsewhere || hasOwnKeys === true;
        recordInvocation(call, { ...inner, elsewhere }).forEach((invocation) => (invocation.isSdk = true));
      });
    }
    default:
  }
}

const SIGNING = /\bhmac\b|createHmac|Hmac[A-Z]|SigV4|AWS4Auth|aws4|SignatureV4/i;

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
  if (cloud && (sources.some(({ text }) => SIGNING.test(text)) || (isOpen && deed.method !== 'GET'))) {
    const reason = sourceReason('signed', { subject: subjectOf(deed, traced.call) });
    recordBlindSpot(reason, callTo(cloud.program), place, context);
  } else if (cloud && !isOpen) {
    const words = ['curl', '-G', '-X', deed.method, deed.url, ...(deed.body ? ['--data', deed.body] : [])];
    const values = words.map((text) => toValue({ text }, traced));
    recordInvocation(toCall(values, place), context);
  }
}

function inSurroundings(
  deed: Surroundings & { input?: string },
  place: CodePlace,
  traced: Traced,
  context: Context,
  action: (inner: Context) => unknown,
): void {
  const inherited = traced.code.isInput ? undefined : context.streams[0];
  const input = deed.input === undefined ? inherited : { contents: [toValue({ text: deed.input }, traced)] };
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
  const source = [...call.words, ...(code.marks?.length ? [{ text: code.text, marks: code.marks }] : [])].find(
    (each) => text.length > 3 && each.text.includes(text),
  );
  const from = source?.text.indexOf(text) ?? 0;
  return source ? slice(source, from, from + text.length) : literal(text);
}
