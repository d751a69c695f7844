import type { Reason } from '../model/reason.ts';
import type { Context, ShellCall } from './context.ts';
import { spend } from './limits.ts';
import { environment } from './state/environment.ts';
import { currentFolders, listFolders } from './state/folders.ts';
import { OTHER_FOLDERS } from './state/keys.ts';
import { addSupplies } from './state/supplies.ts';
import { type CodePlace, locate } from './syntax/unit.ts';
import type { Analysis, BlindSpot, Invocation } from './types.ts';
import { display, isKnown } from './values/holes.ts';
import { isGuarded, type Mention } from './values/mentions.ts';
import { toWord, type Value } from './values/value.ts';

export type Findings = Omit<Analysis, 'scripts' | 'fileTexts'> & {
  /** Each file that was looked at, with `undefined` where there was nothing to read. */
  files: Map<string, { text: string; digest(): string } | undefined>;
  bytes: number;
  /** Goes up at each guarded call, and at each script that names a guarded program. */
  guardedCount: number;
  /** Unreadable code. It becomes a blind spot only if the command turns out to be linked to a guarded program. */
  doubts: BlindSpot[];
  /** Texts that could give unreadable code a guarded name, such as the bodies of functions. */
  links: string[];
};

export function createFindings(): Findings {
  return {
    invocations: [],
    assignments: [],
    exports: [],
    redirections: [],
    exposures: [],
    blindSpots: [],
    files: new Map(),
    bytes: 0,
    guardedCount: 0,
    doubts: [],
    links: [],
  };
}

/** Returns what it recorded: one invocation for each folder that the shell may be in. */
export function recordInvocation({ program, words, place }: ShellCall, context: Context): Invocation[] {
  const folders = knownFolders(context);
  // One guarded call must not be shown twice just because its folder is in doubt.
  return (isGuarded(program) && folders.length > 1 ? [undefined] : folders).map((cwd) => {
    spend(8 + 2 * words.length);
    const invocation: Invocation = {
      program: display(program),
      arguments: words.map(toWord),
      env: environment(context),
      cwd,
      otherFolders: cwd === undefined ? [] : otherFolders(context),
      via: context.via,
      elsewhere: context.elsewhere,
      remote: context.remote,
      repeated: context.repeated,
      source: locate(place),
    };
    if (isGuarded(program)) {
      context.session.findings.guardedCount++;
      addSupplies(invocation, context);
    }
    context.session.findings.invocations.push(invocation);
    return invocation;
  });
}

export function recordRedirection(path: Value, access: 'read' | 'write', place: CodePlace, context: Context): void {
  const folders = knownFolders(context);
  for (const cwd of folders.includes(undefined) ? folders : folders.concat(otherFolders(context))) {
    spend(4);
    context.session.findings.redirections.push({ path: toWord(path), access, cwd, source: locate(place) });
  }
}

export function recordAssignment(name: string, value: Value, context: Context): void {
  spend(3);
  context.session.findings.assignments.push({ name, value: toWord(value) });
}

export function recordBlindSpot(
  reason: Reason,
  mention: Mention | undefined,
  place: CodePlace,
  context: Context,
): BlindSpot {
  spend(8);
  const spot: BlindSpot = { reason, source: locate(place) };
  if (mention) {
    spot.program = mention.program;
    if (mention.glimpse.length > 0) {
      spot.glimpse = mention.glimpse;
    }
  }
  context.session.findings.blindSpots.push(spot);
  return spot;
}

/** The command makes or edits a script and then runs it, so the script can be read if the two are separate calls. */
export function recordSplit(reason: Reason, place: CodePlace, context: Context): void {
  spend(8);
  context.session.findings.blindSpots.push({ reason, needsSplit: true, source: locate(place) });
}

export function recordDoubt(reason: Reason, place: CodePlace, context: Context): void {
  spend(4);
  context.session.findings.doubts.push({ reason, source: locate(place) });
}

/** After an error the shell goes on at the next line, so what seemed unreachable in the text may be run. */
export function recordError(reason: Reason, position: number, context: Context): void {
  context.session.findings.links.push(context.unit.text);
  recordDoubt(reason, { unit: context.unit, position }, context);
}

/** Returns a function that drops what is found from now on. A loop's last round covers all the earlier ones. */
export function checkpoint({ invocations, assignments, redirections }: Findings): () => void {
  const lists = [invocations, assignments, redirections];
  const lengths = lists.map(({ length }) => length);
  return () => {
    for (const [index, list] of lists.entries()) {
      list.length = lengths[index]!;
    }
  };
}

function knownFolders(context: Context): Array<string | undefined> {
  return currentFolders(context).map((folder) => (isKnown(folder) ? folder : undefined));
}

function otherFolders(context: Context): string[] {
  return context.remote ? [] : listFolders(OTHER_FOLDERS, context).filter(isKnown);
}
