import secrets from '../../grammars/secrets.json' with { type: 'json' };
import type { Span } from '../shell/types.ts';
import { lazily } from '../text/lazily.ts';
import { listMatches, spanOf } from './spans.ts';

const reader = lazily(() => new RegExp(secrets.readers.join('|')));
const piped =
  /\b(?:echo(?: +-\w{1,3})?|printf(?: +\\?["']?(?:%s|\\{1,2}n|:)+\\?["']?)?|yes) +([^\n|]{1,400}?) {0,4}\)? {0,4}\|([^\n|;&]{0,300})/dg;
const hereString = /<<< {0,4}(\\?"[^"\n]{1,400}"|\$?'[^'\n]{1,400}'|[^\s;|&]{1,400})/dg;
const hereDocument = /(?<!<)<<-? {0,4}\\?["']?(\w{1,40})\\?["']?([^\n]{0,300})\n/g;
const manifest = /\bkind\\?["']?: {0,4}\\?["']?Secret\b/;
const manifestData = /\b(?:data|stringData)\\?["']?:(?: {0,4}\{([^}]*)|\r?\n(( +)\S.*(?:\r?\n\3.*)*))/dg;
const manifestValue =
  /(?:^|[\n,]) *\\?["']?[\w.-]+\\?["']?: *\\?["']?(?:[|>][+-]?\r?\n(( +).*(?:\r?\n\2.*)*)|([^\r\n"'\\]+))/dg;

/** What is fed to a program that reads a secret from its input, as in `echo … | passwd --stdin`. */
export function findFedSecrets(text: string): Span[] {
  if (!mayFeedSecret(text)) {
    return [];
  }

  const fed = [
    ...listMatches(text, piped).filter((match) => reader().test(match[2]!)),
    ...listMatches(text, hereString).filter((match) => reader().test(lineBefore(text, match.index))),
  ].map((match) => spanOf(match, 1));

  hereDocument.lastIndex = 0;
  for (let match = hereDocument.exec(text); match; match = hereDocument.exec(text)) {
    if (reader().test(lineBefore(text, match.index) + match[2])) {
      const start = hereDocument.lastIndex;
      const length = text.slice(start).search(new RegExp(`^\\s{0,40}${match[1]}\\b`, 'm'));
      hereDocument.lastIndex = length === -1 ? text.length : start + length;
      fed.push({ start, end: hereDocument.lastIndex });
    }
  }

  return fed.map((span) => trim(text, span));
}

/** Whether a text feeds something to a program, and names one that reads a secret. */
export function mayFeedSecret(text: string): boolean {
  const feeds = text.includes('<<') || (text.includes('|') && /echo|printf|yes/.test(text));
  return feeds && reader().test(text);
}

/** The values in a manifest whose kind is `Secret`, whatever their names. */
export function findManifestSecrets(text: string): Span[] {
  return (manifest.test(text) ? listMatches(text, manifestData) : []).flatMap((block) => {
    const { start, end } = spanOf(block, 1, 2);
    return listMatches(text.slice(start, end), manifestValue).map((match) => {
      const value = spanOf(match, 1, 3);
      return { start: start + value.start, end: start + value.end };
    });
  });
}

function lineBefore(text: string, position: number): string {
  return /[^\n;&]*$/.exec(text.slice(Math.max(position - 120, 0), position))![0];
}

// The quotes and the user in `'root:…'` may stay.
function trim(text: string, { start, end }: Span): Span {
  const first = start + /^[\\"']{0,4}(?:[a-z_][\w.-]{0,31}:(?=.))?/.exec(text.slice(start, start + 40))![0].length;
  const last = end - /[\\"'\n]{0,4}$/.exec(text.slice(Math.max(end - 4, first), end))![0].length;
  return { start: first, end: last };
}
