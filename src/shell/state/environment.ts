import { bisect } from '../bisect.ts';
import type { Context } from '../context.ts';
import { spend, spendOnText } from '../limits.ts';
import type { Environment, Word } from '../types.ts';
import { toWord } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { UNTOUCHED } from './cells.ts';

/** A variable's state from some moment on. `key` is the same for equal states, and empty if it is left as inherited. */
type Change = { name: string; value: Word | undefined; key: string; moment: number };

/** The changes to one environment, of which `env -i` or `ssh` starts another. */
export type Timeline = { changes: Change[]; byName: Map<string, Change[]>; names: string[]; read: number };

export const INHERITED: Environment = { names: [], has: () => false, get: () => undefined };

/**
 * The variables that the tool call or the command exported. A program gets a moment in a shared timeline, since a copy
 * for each would make a long script of exports and programs take quadratic time.
 */
export function environment(context: Context): Environment {
  const { session, store, barrier } = context;
  if (store.changedExports.length === 0) {
    return INHERITED;
  }
  const timeline = ((session.timelines ??= [])[barrier] ??= { changes: [], byName: new Map(), names: [], read: 0 });
  for (; timeline.read < store.changedExports.length; timeline.read++) {
    noteChange(store.changedExports[timeline.read]!, timeline, context);
  }
  return timeline.changes.length === 0 ? INHERITED : new Moment(timeline);
}

export function isSameEnvironment(first: Environment, second: Environment): boolean {
  return first === second || (first instanceof Moment && second instanceof Moment && first.isSameAs(second));
}

function noteChange(name: string, { changes, byName, names }: Timeline, { session, store, barrier }: Context): void {
  spend(1);
  const binding = store.get(name);
  const cells = binding.filter((cell) => cell !== UNTOUCHED && cell.process >= barrier && /[xU]/.test(cell.attributes));
  const values = cells.flatMap(({ items }) => items.slice(0, 1));
  const value = values.length > 0 ? toWord(binding.length === 1 ? values[0]! : derive(values, `$${name}`)) : undefined;
  const key = cells.length > 0 ? JSON.stringify(value ?? null) : '';
  spendOnText(key);
  const own = byName.get(name) ?? [];
  if (key !== (own.at(-1)?.key ?? '')) {
    if (own.length === 0) {
      byName.set(name, own);
      names.push(name);
    }
    own.push({ name, value, key, moment: changes.length });
    changes.push(own.at(-1)!);
    if (value) {
      session.findings.exports.push({ name, value });
    }
  }
}

class Moment implements Environment {
  readonly #timeline: Timeline;
  readonly #length: number;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#length = timeline.changes.length;
  }

  get names(): readonly string[] {
    return this.#timeline.names;
  }

  has(name: string): boolean {
    return Boolean(this.#find(name)?.key);
  }

  get(name: string): Word | undefined {
    return this.#find(name)?.value;
  }

  isSameAs(later: Moment): boolean {
    if (this.#timeline !== later.#timeline) {
      return false;
    }
    for (let moment = this.#length; moment < later.#length; moment++) {
      const { name } = this.#timeline.changes[moment]!;
      if ((this.#find(name)?.key ?? '') !== later.#find(name)!.key) {
        return false;
      }
    }
    return true;
  }

  // One variable may change before every program, so its changes are bisected.
  #find(name: string): Change | undefined {
    const own = this.#timeline.byName.get(name) ?? [];
    return own[bisect(own, ({ moment }) => moment < this.#length) - 1];
  }
}
