const beyondPrintableAscii = /[^ -~]+/g;
const shortForms: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/**
 * Spells out the characters that could hide, reorder or repaint what a person reads: controls (line breaks too),
 * bidirectional marks, zero-width characters and lone surrogates. The result is always one line. The escapes are
 * JSON's, so one line of JSON keeps its meaning.
 */
export function escapeInvisible(text: string): string {
  // Unicode properties are slow to compile and to match, so they are kept away from plain ASCII.
  return text.replaceAll(beyondPrintableAscii, (run) =>
    run.replaceAll(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, spellOut),
  );
}

function spellOut(character: string): string {
  const units = character.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return shortForms[character] ?? units.join('');
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
