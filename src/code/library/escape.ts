import { GAP } from '../gaps.ts';
import { callLater } from '../run/calls.ts';
import { listLineage } from '../run/classes.ts';
import { run, spend } from '../run/state.ts';
import { entriesOf, scrambleList, setField } from '../values/containers.ts';
import { itemsOf } from '../values/convert.ts';
import type { Atom, Thing, Value } from '../values/types.ts';
import { ANY_ARGUMENTS, is, NONE, UNKNOWN } from '../values/value.ts';
import { escapeSdk } from './sdks.ts';

/** Code that is not read may call the functions that it is given, change the lists, and use the clients. */
export function escape(value: Value, seen = new Set<Atom>()): void {
  for (const atom of value) {
    if (typeof atom !== 'object' || atom === null || !run.isAlive || seen.has(atom)) {
      continue;
    }
    spend(2);
    seen.add(atom);
    if (is(atom, 'list')) {
      escape(itemsOf([atom]), seen);
      scrambleList(atom, UNKNOWN);
    } else if (is(atom, 'thing') && atom.role !== 'class') {
      escapeThing(atom, seen);
    } else if (is(atom, 'outside') && atom.sdk) {
      escapeSdk(atom);
    } else if (!is(atom, 'outside') || (!atom.given && run.library.knows(atom.path))) {
      callOnce(atom);
    }
  }
}

function callOnce(callee: Atom): void {
  // It is followed again at the end if need be, so handing it over a second time adds nothing.
  const [owner, receiver] = is(callee, 'closure') ? [callee.shared, callee.receiver?.[0]] : [callee];
  const receivers = run.escaped.get(owner) ?? new Set();
  if (!receivers.has(receiver)) {
    run.escaped.set(owner, receivers.add(receiver));
    callLater(() => (escape(run.invoke([callee], { ...ANY_ARGUMENTS, isAwaited: true })), NONE));
  }
}

function escapeThing(thing: Thing, seen: Set<Atom>): void {
  const { handing } = run;
  const methods = listLineage(thing.parents)
    .flatMap((type) => (is(type, 'thing') ? entriesOf(type) : []))
    .flatMap(([name, value]) => (/^(?:__init__|constructor)$/.test(name) ? NONE : value))
    .filter((atom) => is(atom, 'closure'))
    // A method may hand over a new instance each time.
    .filter(() => (handing.get(thing.parents[0]) ?? 0) < 2);
  handing.set(thing.parents[0], (handing.get(thing.parents[0]) ?? 0) + 1);
  escape(
    methods.map((method) => (method.role === 'static' ? method : { ...method, receiver: [thing] })),
    seen,
  );
  handing.set(thing.parents[0], handing.get(thing.parents[0])! - 1);
  escape([...entriesOf(thing).flatMap(([, value]) => value), ...(thing.fields.get('%base')?.value ?? NONE)], seen);
  if (thing.role !== 'module' && !thing.other.value.includes(GAP)) {
    setField(thing, GAP, UNKNOWN);
  }
}
