import type { Labels } from './labels.ts';
import { fit } from './quote.ts';

type Options = {
  /** Words of our own that follow the items. */
  notes?: readonly string[];
  /** Every item gets a share of the width, so that a long one hides no other. */
  share?: boolean;
  /** The items are given up last of all. */
  keep?: boolean;
};

/** Writes `Label: value` lines whose values take about `width` characters, and notes whether any had to be cut. */
export class Fields {
  isShortened = false;
  readonly words: Labels;
  readonly #width: number;

  constructor(words: Labels, width: number) {
    this.words = words;
    this.#width = width;
  }

  /** A line of the gate's own words. It is empty when there are none. */
  plain(label: string, items: readonly string[]): string {
    const { colon, comma } = this.words;
    return items.length === 0 ? '' : `${label}${colon}${items.join(comma)}`;
  }

  /** A line of text from a command or a service: as many items as fit, then a count of the rest. */
  quoted(
    label: string,
    given: ReadonlyArray<string | null | undefined>,
    { notes = [], share, keep }: Options = {},
  ): string {
    const items = given.filter((item): item is string => Boolean(item));
    const width = this.#width * (keep ? 4 : share ? 2 : 1);
    const room = share && items.length > 1 ? Math.max(Math.floor(width / items.length), Math.min(width, 40)) : width;
    const shown: string[] = [];
    let used = 0;
    for (const item of items) {
      const { text, isCut } = fit(item, room);
      if (used > 0 && used + text.length > width) {
        break;
      }

      shown.push(text);
      used += text.length + this.words.comma.length;
      this.isShortened ||= isCut;
    }

    const left = items.length - shown.length;
    this.isShortened ||= left > 0;
    return this.plain(label, [...shown, ...(left > 0 ? [this.words.more(left)] : []), ...notes]);
  }
}
