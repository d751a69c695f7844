import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { Command } from '../../grammar/commands.ts';
import { findException } from '../../grammar/exceptions.ts';
import { assessName, namesSecret, startsWithVerb } from '../../grammar/lexicon.ts';
import { splitName } from '../../grammar/names.ts';
import type { Assessment } from '../../grammar/reasons.ts';
import { knownWord, unknownStretch, withGaps } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import { findPathException } from './exceptions.ts';
import { aliyun } from './grammars.ts';

const methodVerbs: Record<string, string[]> = {
  GET: ['Get', 'Describe', 'List'],
  HEAD: ['Get'],
  POST: ['Create'],
  PUT: ['Update', 'Modify', 'Put'],
  PATCH: ['Update', 'Modify'],
  DELETE: ['Delete'],
};
const versionOrPrefix = /^(?:api|openapi|pop|roa|v\d[\w.]*|\d{4}-\d\d-\d\d)$/i;
const plainName = /^[a-z][a-z_-]{0,63}$/i;
const generatedId = /\b(?=[a-z]*\d)[a-z\d]+$/;
const maximumDepth = 12;

/** Judges `METHOD /path`, and derives the API names that such a call usually has. */
export function judgeRestCall(product: string, method: string, word: Word): Command {
  const path = normalise(withGaps(word));
  const segments = path.split('/').filter((segment) => segment !== '' && !versionOrPrefix.test(segment));
  const names = deriveNames(method, segments.slice(0, maximumDepth));
  const { effect, reason } = method === 'GET' ? judgeGet(product, path, segments) : judgeChange(method, segments);
  const aliases = [`${method} ${path.replaceAll(unknownStretch, '*')}`, ...names].map((name) => `${product} ${name}`);
  return { effect, reason, aliases, length: 3 };
}

function normalise(path: string): string {
  return posix.normalize(`/${unescape(path.split(/[?#]/, 1)[0]!)}`).replace(/(?<=.)\/$/, '');
}

function judgeGet(product: string, path: string, segments: string[]): Assessment {
  if (segments[0]?.startsWith(unknownStretch)) {
    return { effect: 'unknown', reason: aliyun.because('unknown-path') };
  }

  const words = path.split('/').slice(1).map(toWord);
  const last = segments.at(-1) ?? '';
  const exception = findPathException(product, words) ?? findException(aliyun, product, last.replaceAll('_', ''));
  if (exception) {
    return exception;
  }

  if (segments.slice(-2).some(isCredential)) {
    return { effect: 'secret', reason: aliyun.because('secret-path') };
  }

  // Paths under `/pop` often end in the action, as in `/job/execJob`. Elsewhere `/exportTasks` is a collection.
  const namesAction = path.startsWith('/pop/') && /^[A-Za-z][a-z]*(?:[A-Z][a-z]+)+$/.test(last) && startsWithVerb(last);
  const named = namesAction ? assessName(last) : undefined;
  return named ?? { effect: 'read', reason: aliyun.because('get') };
}

// A generated id such as `c7ak9` falls apart into letters that could spell anything.
function isCredential(segment: string): boolean {
  return /^\w[\w-]{0,63}$/.test(segment) && namesSecret(splitName(segment.replace(generatedId, 'id')));
}

function toWord(segment: string): Word {
  const pieces = segment.split(unknownStretch);
  return pieces.length === 1 ? knownWord(segment) : { value: undefined, text: segment, pieces, spans: [] };
}

function judgeChange(method: string, segments: string[]): Assessment {
  if (method === 'DELETE') {
    return { effect: 'destructive', reason: aliyun.because('delete') };
  }

  const last = segments.at(-1) ?? '';
  const named = plainName.test(last) ? assessName(startsWithVerb(last) ? last : `create-${last}`) : undefined;
  return named?.effect === 'destructive' || named?.effect === 'secret'
    ? named
    : { effect: 'write', reason: aliyun.because('method', { method }) };
}

// Paths alternate between a collection and a member: `/clusters/c-1/nodepools/np-1` is `DeleteClusterNodepool`.
function deriveNames(method: string, segments: string[]): string[] {
  const last = segments.at(-1) ?? '';
  const isAction = plainName.test(last) && startsWithVerb(last);
  const collections = segments
    .filter((segment, index) => index % 2 === 0 && plainName.test(segment) && !(isAction && segment === last))
    .map(pascalCase);
  const own = collections.at(-1) ?? '';
  const parents = collections.slice(0, -1).map(singular).join('');
  const nouns = [singular(own), own, parents + singular(own), parents + own];
  if (plainName.test(last) && !isAction) {
    nouns.push(pascalCase(last), singular(pascalCase(last)));
  }

  const verbs = [...methodVerbs[method]!, ...(isAction ? [pascalCase(last)] : [])];
  const names = verbs.flatMap((verb) => nouns.map((noun) => verb + noun));
  return [...new Set(isAction ? [...names, pascalCase(last)] : names)];
}

function pascalCase(name: string): string {
  return name.replaceAll(/(?:^|[_-])([a-z])/gi, (_, letter: string) => letter.toUpperCase());
}

function singular(noun: string): string {
  return noun.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|lias)es$|(?<!s)s$/, '');
}
