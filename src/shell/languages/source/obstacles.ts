import path from 'node:path';
import { GAPS } from '../../../code/gaps.ts';
import { findApiHost, findSdk } from '../../../code/reach.ts';
import type { Deed, Obstacle, Trace } from '../../../code/types.ts';
import type { Context } from '../../context.ts';
import { recordBlindSpot, recordDoubt } from '../../findings.ts';
import { findSelfRunning } from '../../programs/later/places.ts';
import type { CodePlace } from '../../syntax/unit.ts';
import { callTo, findMention } from '../../values/mentions.ts';
import { textsOf } from '../../values/value.ts';
import { sourceReason, subjectOf } from './reasons.ts';
import { searchCode } from './search.ts';
import type { Traced } from './types.ts';

/**
 * An obstacle is a blind spot when the script points to a guarded program: it calls one, loads its SDK, or has its name
 * where a command could start. Returns that program. Comments and docstrings count only where the script was not parsed
 * and followed to its end.
 */
export function settleObstacles(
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
  for (const [obstacle, deed] of listObstacles(trace, context)) {
    const reason = sourceReason(obstacle, { subject: subjectOf(deed, call) });
    const isUnread = obstacle === 'syntax' || obstacle === 'limit';
    const findCloud = () =>
      isUnread ? (findSdk(traced.text, sdks) ?? findApiHost(traced.text, sdks)) : findSdk(strings, sdks);
    // Once searched, the same text has been found to name no cloud.
    const program = linked ?? (searched.has(isUnread) ? undefined : findCloud()?.program);
    if (program !== undefined) {
      recordBlindSpot(reason, callTo(program), placeOf(deed), context);
      continue;
    }
    if (obstacle === 'program' || obstacle === 'evaluated') {
      recordDoubt(reason, placeOf(deed), context);
    }
    // A text search still finds a call that the script is given, and the scripts that it names.
    if (!searched.has(isUnread)) {
      searched.add(isUnread);
      if (isUnread) {
        searchCode({ ...code, text: traced.text }, {}, call, context);
      } else {
        const variables = traced.text.match(/(?<=\benv\.)\w+/g) ?? [];
        searchCode({ ...code, text: [strings, ...variables].join('\n') }, undefined, call, context);
      }
    }
  }
  return linked;
}

/** What a script writes cannot be read, so running it is an obstacle too, and so is writing a file that runs by itself. */
function listObstacles({ deeds }: Trace, { session }: Context): Array<[Obstacle, Deed]> {
  const written = deeds.flatMap((deed) => (deed.kind === 'file' && deed.access === 'write' ? deed.file : []));
  const scripts = written.filter((file) => /\.(?:sh|py|[cm]?js)$/.test(file)).map((file) => path.basename(file));
  const runsWritten = (command: string) => scripts.some((name) => command.includes(name));
  const startsWritten = (deed: Deed) =>
    (deed.kind === 'shell' && runsWritten(deed.text)) ||
    (deed.kind === 'program' && runsWritten(textsOf(deed.words).join(' '))) ||
    (deed.kind === 'file' && deed.access === 'write' && findSelfRunning(deed.file, session.options));
  return deeds.flatMap((deed): Array<[Obstacle, Deed]> => {
    if (deed.kind === 'obstacle') {
      return [[deed.obstacle, deed]];
    }
    return startsWritten(deed) ? [['program', deed]] : [];
  });
}
