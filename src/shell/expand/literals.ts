// The parser decodes escapes too, but not in a way that tells which character came from where.
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { readVariable } from '../state/variables.ts';
import { display } from '../values/holes.ts';
import { EMPTY, slice, unknown, type Value } from '../values/value.ts';
import { asOne } from '../values/widen.ts';
import type { Mode, Piece } from './pieces.ts';

/** How the text around an expansion is read. */
export type Quoting = { mode: Mode; escapes: RegExp | undefined; stripsTabs?: boolean };

export const UNQUOTED: Quoting = { mode: 'bare', escapes: /\\[^]/g };
export const OPERAND: Quoting = { mode: 'split', escapes: /\\[^]/g };
export const DOUBLE_QUOTED: Quoting = { mode: 'quoted', escapes: /\\[$`"\\\n]/g };
export const QUOTED_OPERAND: Quoting = { mode: 'quoted', escapes: /\\[$`"\\\n}]/g };

export function documentQuoting(quoted: boolean, stripsTabs: boolean): Quoting {
  if (stripsTabs) {
    return { mode: 'quoted', escapes: quoted ? /(?<=^|\n)\t+/g : /\\[$`\\\n]|(?<=^|\n)(?<!\\\n)\t+/g, stripsTabs };
  }
  return { mode: 'quoted', escapes: quoted ? undefined : /\\[$`\\\n]/g };
}

export function literalPieces(raw: Value, { mode, escapes, stripsTabs }: Quoting, startsLine = true): Piece[] {
  if (!escapes || !(stripsTabs || raw.text.includes('\\'))) {
    return [{ value: raw, mode }];
  }
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 0: match, index } of raw.text.matchAll(escapes)) {
    spend(1);
    if (match[0] === '\t' && index === 0 && !startsLine) {
      continue;
    }
    if (index > from) {
      pieces.push({ value: slice(raw, from, index), mode });
    }
    from = index + match.length;
    if (match[0] === '\\' && match[1] !== '\n') {
      pieces.push({ value: slice(raw, index + 1, from), mode: 'quoted' });
    }
  }
  return from < raw.text.length ? [...pieces, { value: slice(raw, from), mode }] : pieces;
}

/** Replaces a leading `~`. */
export function expandTilde(pieces: Piece[], context: Context): Piece[] {
  const first = pieces[0];
  const prefix = first && first.mode !== 'quoted' ? /^~[\w.+-]*(?=[/:]|$)/.exec(first.value.text)?.[0] : undefined;
  if (prefix === undefined || (prefix === first!.value.text && pieces.length > 1)) {
    return pieces;
  }
  const rest = { value: slice(first!.value, prefix.length), mode: first!.mode };
  return [{ value: tildeValue(prefix, context), mode: 'quoted' }, rest, ...pieces.slice(1)];
}

function tildeValue(prefix: string, context: Context): Value {
  const isOwnName = context.session.options.home?.endsWith(`/${prefix.slice(1)}`);
  const name = isOwnName ? 'HOME' : { '~': 'HOME', '~+': 'PWD', '~-': 'OLDPWD' }[prefix];
  if (name === undefined) {
    return unknown({ typed: display(prefix), origin: 'inherited', plain: true });
  }
  const values = readVariable(name, context).map(({ items }) => items[0] ?? EMPTY);
  return asOne(values);
}
