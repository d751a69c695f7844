import type { Invocation, Word } from '../../shell/types.ts';

/** Every later program gets the same exported variables again, as new words once any of them has changed. */
export class Exports {
  #env: Invocation['env'] | undefined;
  #values: Map<string, Word> | undefined;

  /** Visits the variables that differ from those of the programs before. */
  forEachNew(env: Invocation['env'], visit: (name: string, value: Word) => void): void {
    if (env === this.#env || env.size === 0) {
      return;
    }

    this.#env = env;
    const values = (this.#values ??= new Map());
    env.forEach((value, name) => {
      // An endpoint may be shown as a target, and its secrets are then looked up by that very word.
      if (value && (!isSame(value, values.get(name)) || name.endsWith('_ENDPOINT'))) {
        values.set(name, value);
        visit(name, value);
      }
    });
  }
}

function isSame(word: Word, other: Word | undefined): boolean {
  return (
    word.text === other?.text &&
    word.pieces?.join('\0') === other.pieces?.join('\0') &&
    word.spans.length === other.spans.length &&
    word.spans.every(({ start, end }, index) => start === other.spans[index]!.start && end === other.spans[index]!.end)
  );
}
