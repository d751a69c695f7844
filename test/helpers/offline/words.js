import * as fc from 'fast-check';

/** One of the phrases in a text, which commas set apart. `\,` is a comma in a phrase. */
export function oneOf({ raw: [text] }) {
  return fc.constantFrom(...text.split(/(?<!\\),\s+/).map((phrase) => phrase.trim().replaceAll('\\,', ',')));
}

/** The parts in order, with up to three flags before, between or after them. Half of the flags come last. */
export function scatter(parts, flag) {
  const placed = fc.array(fc.tuple(flag, fc.nat(parts.length * 2 + 1)), { maxLength: 3 });
  return fc.tuple(fc.tuple(...parts), placed).map(([phrases, flags]) => {
    const at = (index) => flags.filter(([, place]) => Math.min(place, phrases.length) === index).map(([text]) => text);
    return [...phrases.flatMap((phrase, index) => [...at(index), phrase]), ...at(phrases.length)].join(' ');
  });
}
