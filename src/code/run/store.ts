// Stores values in lists and things.
import { GAP } from '../gaps.ts';
import { itemsOf, iterate, keysOf, stepInto } from '../values/convert.ts';
import { changeList, isPlaced, scrambleList, unordered } from '../values/lists.ts';
import { entriesOf, setField } from '../values/things.ts';
import type { Atom, List, Thing, Value } from '../values/types.ts';
import { ABSENT, defined, is, present, sole } from '../values/value.ts';
import { getMember, ownFields } from './members.ts';
import { isPython, run } from './state.ts';

export function setMember(object: Value, key: Value, value: Value): void {
  const owners = present(object);
  const names = keysOf(key);
  const isWeak = owners.length > 1 || names.length > 1;
  for (const owner of owners) {
    if (is(owner, 'list')) {
      setIndex(owner, isWeak ? undefined : sole(key), value);
    } else if (is(owner, 'thing') || is(owner, 'closure') || is(owner, 'outside')) {
      names.forEach((name) => setField(is(owner, 'thing') ? owner : ownFields(owner), name, value, isWeak));
    }
    // A library or an unknown object may do anything with what it is given.
    const isOpaque =
      typeof owner === 'string' ||
      (is(owner, 'outside') && owner.depth > 0 && (!owner.sdk || value.some((atom) => is(atom, 'closure'))));
    if (isOpaque) {
      run.library.handOver(value);
    }
  }
}

function setIndex(list: List, index: Atom, value: Value): void {
  if (typeof index !== 'number') {
    scrambleList(list, value);
    return;
  }
  changeList(list, (slots) => {
    const at = index < 0 ? slots.length + index : index;
    return [
      at >= 0 && at < slots.length && isPlaced(slots, index) ? slots.with(at, { value }) : unordered(slots, value),
    ];
  });
}

/** Copies the entries of dictionaries, or of lists of pairs, into a thing. */
export function mergeInto(target: Thing, sources: Value, isWeak = false): void {
  const given = present(sources);
  for (const source of given) {
    const mayMiss = isWeak || sources.length > 1;
    if (is(source, 'thing')) {
      target.missing ??= source.role === 'record' ? source.missing : undefined;
      for (const [key, value] of entriesOf(source)) {
        setField(target, key, defined(value), mayMiss || value.includes(undefined));
      }
      copyUndefined(target, source);
    } else if (is(source, 'list')) {
      const layouts = iterate([source]);
      for (const { value, isMany } of layouts.flat()) {
        const keys = keysOf(getMember(value, [0], true));
        keys.forEach((key) =>
          setField(target, key, getMember(value, [1], true), mayMiss || isMany || layouts.length + keys.length > 2),
        );
      }
    } else if (typeof source === 'string' || is(source, 'outside')) {
      setField(target, GAP, is(source, 'outside') && source.sdk ? [stepInto(source, GAP)] : itemsOf([source]));
    }
  }
}

// In JavaScript, `{ ...defaults, ...{ dryRun: undefined } }` loses the default.
function copyUndefined(target: Thing, source: Thing): void {
  for (const [key, { value }] of isPython() ? [] : source.fields) {
    // A field that was only asked for holds `ABSENT` itself.
    if (value !== ABSENT && value.includes(undefined) && target.fields.has(key)) {
      setField(target, key, ABSENT, true);
    }
  }
}
