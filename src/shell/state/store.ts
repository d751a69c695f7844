import { getOrCreate } from '../../text/lazily.ts';
import { bisect } from '../bisect.ts';
import { spend } from '../limits.ts';
import { ABSENT, type Binding, isSameBinding, joinBindings } from './cells.ts';
import { isPipeKey, outlivesShell } from './keys.ts';

/** An earlier state of the store. */
export type Point = number;

/**
 * Everything that a command can change. Each change goes into a journal, so an earlier state is only a position in it,
 * and a branch costs as much as it changes, however large the state is.
 */
export class Store {
  /** False after `exit`, `return` or `break`, until paths meet again. */
  reachable = true;
  /** The name of each exported variable, each time that it changed. */
  readonly changedExports: string[] = [];
  readonly exported = new Set<string>();
  readonly #bindings = new Map<string, Binding>();
  readonly #journal: Array<{ key: string; previous: Binding }> = [];
  readonly #versions = new Map<string, Array<{ point: Point; binding: Binding }>>();

  get(key: string): Binding {
    return this.#bindings.get(key) ?? ABSENT;
  }

  set(key: string, binding: Binding): void {
    const previous = this.get(key);
    if (previous !== binding) {
      spend(1);
      this.#journal.push({ key, previous });
      this.#bindings.set(key, binding);
      if (this.exported.has(key)) {
        this.changedExports.push(key);
      } else if (outlivesShell(key) && !isPipeKey(key)) {
        getOrCreate(this.#versions, key, () => []).push({ point: this.point, binding });
      }
    }
  }

  /** Makes more states possible, beside those that a key has. */
  add(key: string, cells: Binding): void {
    this.set(key, joinBindings(this.get(key), cells));
  }

  fileKeys(): string[] {
    return [...this.#versions.keys()];
  }

  /** What the command had written to a file at an earlier point. */
  fileAt(key: string, point: Point): Binding | undefined {
    const versions = this.#versions.get(key) ?? [];
    return versions[bisect(versions, (version) => version.point <= point) - 1]?.binding;
  }

  keys(): string[] {
    spend(this.#bindings.size);
    return [...this.#bindings.keys()];
  }

  get point(): Point {
    return this.#journal.length;
  }

  /** Adds the present state to the paths that meet later, if it can be reached. */
  park(points: Point[]): void {
    if (this.reachable) {
      points.push(this.point);
    }
  }

  /** Goes on from any of these states, which are in ascending order. */
  resume(points: readonly Point[]): void {
    this.reachable = points.length > 0;
    const end = this.point;
    if (!this.reachable || points[0] === end) {
      return;
    }
    spend((end - points[0]!) / 4);
    const changes = new Map<string, { joined: Binding; index: number }>();
    let passed = 0;
    for (let index = points[0]!; index < end; index++) {
      while (passed < points.length && points[passed]! <= index) {
        passed++;
      }
      const { key, previous } = this.#journal[index]!;
      const change = changes.get(key);
      // A binding counts only if one of the points fell within its lifetime.
      const counts = change && points[passed - 1]! > change.index;
      changes.set(key, {
        joined: counts ? joinBindings(change.joined, previous) : (change?.joined ?? previous),
        index,
      });
    }
    for (const [key, { joined, index }] of changes) {
      this.set(key, points.at(-1)! > index ? joinBindings(joined, this.get(key)) : joined);
    }
  }

  /** Goes on from the present state or from any of these. */
  rejoin(points: Point[]): void {
    this.park(points);
    this.resume(points);
  }

  /** What each key that was written since `point` held then. */
  before(point: Point): Map<string, Binding> {
    spend((this.point - point) / 4);
    const earlier = new Map<string, Binding>();
    for (let index = this.point - 1; index >= point; index--) {
      earlier.set(this.#journal[index]!.key, this.#journal[index]!.previous);
    }
    return earlier;
  }

  changedSince(point: Point): string[] {
    return [...this.before(point)].filter(([key, old]) => !isSameBinding(old, this.get(key))).map(([key]) => key);
  }

  /** Takes back what a subshell changed. With `perhaps`, both the old and the new state stay possible. */
  revert(point: Point, perhaps = false): void {
    this.reachable = true;
    if (point < this.point) {
      for (const [key, old] of this.before(point)) {
        if (!outlivesShell(key)) {
          this.set(key, perhaps ? joinBindings(old, this.get(key)) : old);
        }
      }
    }
  }
}
