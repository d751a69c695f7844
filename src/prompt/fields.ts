import { quote } from './plain.ts';
import type { Words } from './words.ts';

/** Writes `Label: value` lines whose values take about `width` characters, and notes whether any had to be cut. */
export class Fields {
  isShortened = false;
  readonly #words: Words;
  readonly #width: number;

  constructor(words: Words, width: number) {
    this.#words = words;
    this.#width = width;
  }

  /** A line of the plugin's own words. It is empty when there are none. */
  plain(label: string, items: readonly string[]): string {
    const { colon, comma } = this.#words;
    return items.length === 0 ? '' : `${label}${colon}${items.join(comma)}`;
  }

  /** A line of text from a command or a service: as many items as fit, then a count of the rest, then `notes`. */
  quoted(label: string, given: ReadonlyArray<string | null | undefined>, notes: readonly string[] = []): string {
    const items = given.filter((item): item is string => Boolean(item));
    const shown: string[] = [];
    let used = 0;
    for (const item of items) {
      if (used > 0 && used + item.length >= this.#width) {
        break;
      }

      const { text, isCut } = quote(item, this.#width);
      shown.push(text);
      used += text.length + this.#words.comma.length;
      this.isShortened ||= isCut;
    }

    const left = items.length - shown.length;
    this.isShortened ||= left > 0;
    return this.plain(label, [...shown, ...(left > 0 ? [this.#words.more(left)] : []), ...notes]);
  }
}
