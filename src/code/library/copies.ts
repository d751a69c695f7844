import { mergeInto } from '../run/store.ts';
import { changeList, createList, layoutsOf } from '../values/lists.ts';
import { createThing, entriesOf, isDictionary, setField } from '../values/things.ts';
import type { Atom, Thing, Value } from '../values/types.ts';
import { is, NONE } from '../values/value.ts';
import { isPlain } from './python-objects.ts';

/** What `copy.copy` gives. With a `role`, a thing becomes one of that role. */
export function copyShallow(atom: Atom, role?: Thing['role']): Atom {
  if (!is(atom, 'thing')) {
    return is(atom, 'list') ? createList(layoutsOf(atom)) : atom;
  }
  const made = createThing(role ?? atom.role, [], role ? NONE : atom.parents);
  mergeInto(made, [atom]);
  return made;
}

/** A copy that shares no list or dictionary with the value, so that changing one does not hide what the other holds. */
export function copyDeep(value: Value, role?: Thing['role'], copies = new Map<Atom, Atom>()): Value {
  return value.map((atom) => {
    const isCopied = is(atom, 'list') || holdsData(atom) || (is(atom, 'thing') && copies.size === 0);
    if (copies.has(atom) || !isCopied) {
      return copies.get(atom) ?? atom;
    }
    const made = copyShallow(atom, role);
    const copyInner = (inner: Value) => copyDeep(inner, role, copies);
    copies.set(atom, made);
    if (is(made, 'list')) {
      changeList(made, (slots) => [slots.map((slot) => ({ ...slot, value: copyInner(slot.value) }))]);
    } else if (is(made, 'thing')) {
      entriesOf(made).forEach(([key, inner]) => setField(made, key, copyInner(inner)));
    }
    return made;
  });
}

function holdsData(atom: Atom): boolean {
  return isDictionary(atom) || (is(atom, 'thing') && isPlain(atom) && !atom.fields.has('%unique'));
}
