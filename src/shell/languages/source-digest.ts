// A rule may trust a script by a digest of it and of every file that it runs, sources or imports.
import path from 'node:path';
import { findSdk } from '../../code/reach.ts';
import { sha256 } from '../../text/sha256.ts';
import type { Context, Session } from '../context.ts';
import { ownValues } from '../state/variables.ts';
import { display, holesIn, ORIGINS } from '../values/holes.ts';
import { findMention, isGuarded } from '../values/mentions.ts';
import type { Value } from '../values/value.ts';

/** The texts that the outermost script in progress has opened, by path. */
const opened = new WeakMap<Session, Map<string, string>>();
const INCOMPLETE = '\0';

export function noteOpened(file: string, text: string, { session }: Context): void {
  opened.get(session)?.set(file, text);
}

/** Not all that the script in progress imports was read, so no digest could stand for it. */
export function withholdDigest({ session }: Context): void {
  opened.get(session)?.set(INCOMPLETE, '');
}

/** Runs a script. What is found in its own files gets its digest, unless the command hands it code. */
export function asScript<Result>(
  file: string,
  words: readonly Value[],
  context: Context,
  action: () => Result,
): Result {
  const { session } = context;
  const { invocations, blindSpots, doubts, files } = session.findings;
  const own = files.get(file);
  if (opened.has(session) || !own) {
    return action();
  }
  const [invocationCount, spotCount, doubtCount] = [invocations.length, blindSpots.length, doubts.length];
  const given = [...words, ...(context.streams[0]?.contents ?? [])];
  const texts = new Map([[file, own.text]]);
  const variables = listCodeVariables(context);
  opened.set(session, texts);
  try {
    const result = action();
    const calls = invocations
      .slice(invocationCount)
      .filter(({ program }) => /^(?:curl|wget)$/.test(program) || isGuarded(program));
    const found = [...calls, ...blindSpots.slice(spotCount), ...doubts.slice(doubtCount)].filter(({ source }) =>
      texts.has(source.file ?? ''),
    );
    const isHandedCode = () =>
      given.some((value) => isCode(value, context)) ||
      variables.some((name) => [...texts.values()].some((text) => text.includes(name)));
    if ((found.length > 0 || session.options.onScript) && !texts.has(INCOMPLETE) && !isHandedCode()) {
      const digest = digestOf(file, texts, context);
      found.forEach((each) => (each.script = digest));
      session.options.onScript?.(digest, [...texts.keys()]);
    }
    return result;
  } finally {
    opened.delete(session);
  }
}

function listCodeVariables(context: Context): string[] {
  const names = new Set(context.session.findings.assignments.slice(-200).map(({ name }) => name));
  return [...new Set([...names, ...context.store.exported])].filter((name) =>
    ownValues(name, context).some((value) => isCode(value, context)),
  );
}

function isCode({ text }: Value, { session }: Context): boolean {
  const mention = findMention(text.replaceAll(/['"\\]/g, ''));
  return (
    /[;(|&`\n$]|[*?].* /.test(text) ||
    Boolean(mention?.call || mention?.leading || findSdk(text, session.options.sdks ?? [])) ||
    holesIn(text).some(
      (hole) => hole.mention || hole.files || ORIGINS.indexOf(hole.origin) >= ORIGINS.indexOf('computed'),
    )
  );
}

// Paths count from the script's folder, so that the digest holds in every checkout.
function digestOf(file: string, texts: Map<string, string>, { session }: Context): string {
  const entries = [...texts]
    .toSorted(([first], [second]) => (first < second ? -1 : 1))
    .map(([name, text]) => {
      const onDisk = session.findings.files.get(name);
      const place = name === file ? '' : path.relative(path.dirname(file), display(name));
      return JSON.stringify([place, onDisk?.text === text ? onDisk.digest() : [display(text)]]);
    });
  return `sha256:${sha256(entries.join(''))}`;
}
