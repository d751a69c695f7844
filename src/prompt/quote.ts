import { escapeInvisible } from '../text/escape.ts';

/**
 * Sets text from a command or a service in a code span of at most `room` characters, so that no chat client takes any of
 * it for Markdown, a link, a mention or a host's `[[…]]` directive.
 */
export function quote(source: string, room: number): string {
  return fit(source, room).text;
}

/** The same, and whether it had to be cut. */
export function fit(source: string, room: number): { text: string; isCut: boolean } {
  const safe = defuse(source.slice(0, room));
  const isCut = safe.length > room - 2;
  return { text: `\`${isCut ? `${safe.slice(0, Math.max(room - 3, 0)).toWellFormed()}…` : safe}\``, isCut };
}

/** Sets a line in a code block if it quotes what looks like emphasis. WeChat drops such marks even inside a code span. */
export function shield(line: string): string {
  const quoted = line.match(/`[^`]*`/g) ?? [];
  const underscores = line.slice(line.indexOf('_'), line.lastIndexOf('_'));
  const isAtRisk = quoted.some((span) => /\*|~~|!\[/.test(span)) || (quoted.length > 0 && /[^ -~]/.test(underscores));
  return isAtRisk && !line.includes('\n') ? `\`\`\`\n${line}\n\`\`\`` : line;
}

// Channels that show no code spans still turn addresses into links, so those are broken up as well.
function defuse(text: string): string {
  return escapeInvisible(text)
    .replaceAll(/[`\p{Zs}]/gu, (character) =>
      character === ' ' ? ' ' : `\\u${character.codePointAt(0)!.toString(16).padStart(4, '0')}`,
    )
    .replaceAll(/(?<!\boss):\/\//g, '[:]//')
    .replaceAll(/www\./gi, 'www[.]')
    .replaceAll(/\[(?=\[)|\](?=\()|<(?=[a-z/@!#])/gi, '$& ');
}
