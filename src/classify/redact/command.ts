import type { Span } from '../../shell/types.ts';
import { grammars } from '../grammar/data.ts';
import { lazily } from '../grammar/names.ts';
import type { Secret } from './collect.ts';
import { findSecrets } from './text.ts';

const guardedCall = lazily(() => new RegExp(`\\b(?:${grammars.flatMap(({ programs }) => programs).join('|')})\\s`));
const reference = /^"?\$(?:[A-Z_][A-Z\d_]*|[\d@*]|\{\w+\})"?$/;
const substitution = /^"?(?:\$\(|`)/;
const printsLiteral = /\b(?:echo|printf)\b|<<</;

/** Where a command's own text spells out a secret: by the shell's account of each word, and by pattern for the rest. */
export function findInCommand(command: string, secrets: readonly Secret[]): Span[] {
  // A pattern would take the `$name` in `--Password "$name"` for the password.
  const explained = new Set(secrets.flatMap(({ word, whole }) => (whole ? word.spans.map(({ end }) => end) : [])));
  const spans = findSecrets(command).filter(
    ({ start, end }) => !((explained.has(end) || explained.has(end + 1)) && /^\$\w+$/.test(command.slice(start, end))),
  );
  const seen = new Set<string>();
  for (const secret of secrets) {
    for (const span of secret.word.spans) {
      const key = `${span.start} ${span.end} ${secret.whole}`;
      const found = seen.has(key) ? undefined : narrow(command.slice(span.start, span.end), secret);
      if (found) {
        seen.add(key);
        spans.push({ start: span.start + found.start, end: span.start + found.end });
      }
    }
  }

  return spans.flatMap((span) => spareCode(command, span) ?? []);
}

// `typed` gave the word some of its characters: it is the word as written, or a value that flowed into it.
function narrow(typed: string, { word, start, end, whole }: Secret): Span | undefined {
  const value = word.text.slice(start, end);
  if (!whole) {
    const bare = unquote(typed);
    return bare !== '' && unquote(value).includes(bare) ? { start: 0, end: typed.length } : undefined;
  }

  const position = word.value === undefined ? -1 : typed.lastIndexOf(value);
  if (position !== -1 && /^["']?$/.test(typed.slice(position + value.length))) {
    return { start: position, end: position + value.length };
  }

  const name = word.text.slice(0, start);
  return /^"?\$\w+"?$/.test(typed) ? undefined : { start: typed.startsWith(name) ? start : 0, end: typed.length };
}

function unquote(text: string): string {
  return text.replaceAll(/["'\\]/g, '');
}

// The person must still see what runs. A variable's name or `$(cat file)` gives no secret away.
function spareCode(command: string, { start, end }: Span): Span | undefined {
  const typed = command.slice(start, end);
  const isLiteral = command[start - 1] === "'";
  if (!isLiteral && (reference.test(typed) || (substitution.test(typed) && !printsLiteral.test(typed)))) {
    return undefined;
  }

  const call = typed.search(guardedCall());
  return call === 0 || start === end ? undefined : { start, end: call === -1 ? end : start + call };
}
