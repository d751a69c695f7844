import { GAP } from '../gaps.ts';
import { callLater } from '../run/calls.ts';
import { listLineage } from '../run/classes.ts';
import { run, spend } from '../run/state.ts';
import { entriesOf, scrambleList, setField } from '../values/containers.ts';
import { itemsOf } from '../values/convert.ts';
import type { Atom, Thing, Value } from '../values/types.ts';
import { ANY_ARGUMENTS, is, NONE, UNKNOWN } from '../values/value.ts';
import { escapeSdk } from './sdks.ts';

const escaping = new Set<unknown>();

/** Code that is not read may call the functions that it is given, change the lists, and use the clients. */
export function escape(value: Value): void {
  for (const atom of value) {
    // A function that hands itself on, or makes a new one each time, is followed once.
    const identity = is(atom, 'closure')
      ? atom.node
      : is(atom, 'thing') && atom.role === 'instance'
        ? (atom.parents[0] ?? atom)
        : atom;
    if (typeof atom === 'object' && atom !== null && run.isAlive && !escaping.has(identity)) {
      spend(2);
      escaping.add(identity);
      try {
        escapeOne(atom);
      } finally {
        escaping.delete(identity);
      }
    }
  }
}

function escapeOne(atom: Atom): void {
  if (is(atom, 'list')) {
    escape(itemsOf([atom]));
    scrambleList(atom, UNKNOWN);
  } else if (is(atom, 'thing')) {
    escapeThing(atom);
  } else if (is(atom, 'outside') && atom.sdk) {
    escapeSdk(atom);
  } else if (!is(atom, 'outside') || (!atom.given && run.library.knows(atom.path))) {
    callLater(() => (escape(run.invoke([atom], { ...ANY_ARGUMENTS, isAwaited: true })), NONE));
  }
}

function escapeThing(thing: Thing): void {
  if (thing.role === 'class') {
    callLater(
      () => (
        run
          .invoke([thing], ANY_ARGUMENTS)
          .forEach((made) => is(made, 'thing') && made.role !== 'class' && escapeThing(made)),
        NONE
      ),
    );
    return;
  }
  const methods = listLineage(thing.parents).flatMap((type) => (is(type, 'thing') ? entriesOf(type) : []));
  const own = (atom: Atom) => (is(atom, 'closure') && atom.role !== 'static' ? { ...atom, receiver: [thing] } : atom);
  escape(
    methods
      .filter(([name]) => !/^(?:__init__|constructor)$/.test(name))
      .flatMap(([, value]) => value.filter((atom) => is(atom, 'closure')).map(own)),
  );
  escape(entriesOf(thing).flatMap(([, value]) => value));
  escape(thing.fields.get('%base')?.value ?? NONE);
  if (thing.role !== 'module') {
    setField(thing, GAP, UNKNOWN);
  }
}
