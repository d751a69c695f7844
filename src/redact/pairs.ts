import type { Span } from '../shell/types.ts';
import { isSecretName } from './names.ts';
import { listMatches, spanOf } from './spans.ts';

const quote = String.raw`(?:\\{0,7}["'])?`;
const sign = String.raw`${quote}(?:\s{0,9}[=:]\s{0,9}| {1,9})`;
const gap = String.raw`[\s,\\]{1,80}${quote}[\w.-]{0,80}`;
const value = String.raw`(?:\\{0,7}"((?:\\.|[^"\\]){1,2000}?)\\{0,7}"|'([^']{1,2000})'|([^\s"',]{1,2000}))`;
const valueThenName = new RegExp(
  String.raw`value${sign}${value}${gap}(?:name|key|type)${sign}${quote}(?<name>[\w./-]{1,200})`,
  'dgi',
);

/** The values of pairs whose name comes second, as in `{"value": "…", "name": "DB_PASSWORD"}`. */
export function findValuesBeforeNames(text: string): Span[] {
  if (!/value/i.test(text)) {
    return [];
  }

  return listMatches(text, valueThenName)
    .filter((match) => isSecretName(match.groups!.name!))
    .map((match) => spanOf(match, 1, 2, 3));
}
