import path from 'node:path';
import { GAPS } from '../../code/gaps.ts';
import { findApiHost, findSdk } from '../../code/reach.ts';
import type { Deed, GapKind, Trace } from '../../code/types.ts';
import type { Context } from '../context.ts';
import { recordBlindSpot, recordDoubt } from '../findings.ts';
import { findSelfRunning } from '../programs/later/places.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { findMention } from '../values/mentions.ts';
import { naming } from './source-deeds.ts';
import type { Traced } from './source-deeds.ts';
import { sourceReason } from './source-reasons.ts';
import { searchCode, subjectOf } from './source-search.ts';

/**
 * A gap is a blind spot when the script points to a guarded program: it calls one, loads its SDK, or has its name where
 * a command could start. Returns that program. Comments and docstrings do not count, unless they could not be told apart.
 */
export function settleGaps(
  trace: Trace,
  traced: Traced,
  called: string | undefined,
  placeOf: (deed: Deed) => CodePlace,
  context: Context,
): string | undefined {
  const { code, call } = traced;
  const { sdks = [] } = context.session.options;
  const strings = trace.sources
    .flatMap((source) => source.strings.map((text) => `"${text.replaceAll(GAPS, '$')}"`))
    .join('\n');
  const mention = findMention(strings);
  const linked = trace.sdks[0]?.program ?? called ?? (mention?.call || mention?.leading ? mention.program : undefined);
  if (mention?.call) {
    context.session.findings.links.push(mention.program);
  }
  const searched = new Set<boolean>();
  for (const [gap, deed] of listGaps(trace, context)) {
    const reason = sourceReason(gap, { subject: subjectOf(deed, call) });
    const isUnread = gap === 'syntax' || gap === 'limit';
    const program =
      linked ??
      (isUnread ? (findSdk(traced.text, sdks) ?? findApiHost(traced.text, sdks)) : findSdk(strings, sdks))?.program;
    if (program !== undefined) {
      recordBlindSpot(reason, naming(program), placeOf(deed), context);
      continue;
    }
    if (gap === 'program' || gap === 'evaluated') {
      recordDoubt(reason, placeOf(deed), context);
    }
    // A text search still finds a call that the script is given, and the scripts that it names.
    if (!searched.has(isUnread)) {
      searched.add(isUnread);
      const variables = traced.text.match(/(?<=\benv\.)\w+/g) ?? [];
      const text = isUnread ? traced.text : [strings, ...variables].join('\n');
      searchCode({ ...code, text }, isUnread ? {} : undefined, call, context);
    }
  }
  return linked;
}

/** What a script writes cannot be read, so running it is a gap too, and so is writing a file that runs by itself. */
function listGaps({ deeds }: Trace, { session }: Context): Array<[GapKind, Deed]> {
  const written = deeds.flatMap((deed) => (deed.kind === 'file' && deed.access === 'write' ? deed.file : []));
  const scripts = written.filter((file) => /\.(?:sh|py|[cm]?js)$/.test(file)).map((file) => path.basename(file));
  return deeds.flatMap((deed): Array<[GapKind, Deed]> => {
    const command =
      deed.kind === 'shell' ? deed.text : deed.kind === 'program' ? deed.words.map(({ text }) => text).join(' ') : '';
    const runsLater = deed.kind === 'file' && deed.access === 'write' && findSelfRunning(deed.file, session.options);
    return deed.kind === 'gap'
      ? [[deed.gap, deed]]
      : runsLater || scripts.some((name) => command.includes(name))
        ? [['program', deed]]
        : [];
  });
}
