import { GAP } from '../gaps.ts';
import { listLineage } from '../run/classes.ts';
import { callLater } from '../run/later.ts';
import { run, spend } from '../run/state.ts';
import { allValues, ANY_ARGUMENTS } from '../values/arguments.ts';
import { itemsOf } from '../values/convert.ts';
import { scrambleList } from '../values/lists.ts';
import { entriesOf, fieldValues, setField } from '../values/things.ts';
import type { Atom, CallArguments, Thing, Value } from '../values/types.ts';
import { is, isObject, NONE, only, UNKNOWN } from '../values/value.ts';
import { handOverSdk } from './sdks.ts';

/** Code that is not read may call the functions that it is given, change the lists, and use the clients. */
export function handOver(value: Value, seen = new Set<Atom>()): void {
  for (const atom of value) {
    if (!isObject(atom) || !run.isAlive || seen.has(atom)) {
      continue;
    }
    spend(2);
    seen.add(atom);
    if (is(atom, 'list')) {
      handOver(itemsOf([atom]), seen);
      scrambleList(atom, UNKNOWN);
    } else if (is(atom, 'thing') && atom.role !== 'class') {
      handOverThing(atom, seen);
    } else if (is(atom, 'outside') && atom.sdk) {
      handOverSdk(atom);
    } else if (!is(atom, 'outside') || (!atom.given && run.library.knows(atom.path))) {
      callOnce(atom);
    }
  }
}

/** A library function that only looks at its other arguments may still call those that are functions. */
export function handOverCallbacks(given: CallArguments): void {
  handOver(only(allValues(given), 'closure'));
}

function callOnce(callee: Atom): void {
  // It is followed again at the end if need be, so handing it over a second time adds nothing.
  const [owner, receiver] = is(callee, 'closure') ? [callee.shared, callee.receiver?.[0]] : [callee];
  const receivers = run.handedOver.get(owner) ?? new Set();
  if (!receivers.has(receiver)) {
    run.handedOver.set(owner, receivers.add(receiver));
    callLater(() => {
      handOver(run.invoke([callee], { ...ANY_ARGUMENTS, isAwaited: true }));
      return NONE;
    });
  }
}

function handOverThing(thing: Thing, seen: Set<Atom>): void {
  const [type] = thing.parents;
  const depth = run.handing.get(type) ?? 0;
  // A method may hand over a new instance each time.
  if (depth < 2) {
    run.handing.set(type, depth + 1);
    handOver(listMethods(thing), seen);
    run.handing.set(type, depth);
  }
  handOver([...fieldValues(thing), ...(thing.fields.get('%base')?.value ?? NONE)], seen);
  if (thing.role !== 'module' && !thing.other.value.includes(GAP)) {
    setField(thing, GAP, UNKNOWN);
  }
}

function listMethods(thing: Thing): Value {
  return only(listLineage(thing.parents), 'thing')
    .flatMap((type) => entriesOf(type))
    .flatMap(([name, value]) => (name === '__init__' || name === 'constructor' ? [] : only(value, 'closure')))
    .map((method) => (method.role === 'static' ? method : { ...method, receiver: [thing] }));
}
