const invisible = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const printableAscii = /^[ -~]*$/;
const shortForms: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/**
 * Spells out the characters that could hide, reorder or repaint what a person reads: controls (line breaks too),
 * bidirectional marks, zero-width characters and lone surrogates. The result is always one line.
 */
export function escapeInvisible(text: string): string {
  return printableAscii.test(text) ? text : text.replaceAll(invisible, spellOut);
}

function spellOut(character: string): string {
  const digits = character.codePointAt(0)!.toString(16).padStart(4, '0');
  return shortForms[character] ?? (digits.length > 4 ? `\\u{${digits}}` : `\\u${digits}`);
}
