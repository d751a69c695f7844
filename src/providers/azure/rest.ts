import { unescape } from 'node:querystring';
import type { Arguments } from '../../grammar/arguments.ts';
import { type Draft, raise } from '../../grammar/draft.ts';
import { checkEndpoint } from '../../grammar/endpoint.ts';
import { flagValue } from '../../grammar/flags.ts';
import { matchWord } from '../../grammar/match.ts';
import { type Assessment, because, unknownAction } from '../../grammar/reasons.ts';
import { knownStart, withGaps } from '../../grammar/words.ts';
import { matchesAny } from '../../text/glob.ts';
import { listNames } from '../../text/lists.ts';
import { az } from './grammar.ts';

/** Judges `az rest` by its method and address, and names it as `az rest METHOD /path`. */
export function applyRest(draft: Draft, parsed: Arguments): void {
  const url = flagValue(parsed, 'url', 'uri');
  const chosen = flagValue(parsed, 'method');
  const method = chosen ? /^[a-z]+$/i.exec(chosen.value ?? '')?.[0].toUpperCase() : 'GET';
  const path = unescape(toPath(url ? withGaps(url) : ''));
  const headers = parsed.flags.filter(({ name, value }) => 'headers'.startsWith(name) && value);
  const mayOverride = parsed.open || headers.some(({ value }) => matchWord(value!, ['*method*']) === 'yes');
  const assessed = method ? assessRequest(method, path.toLowerCase()) : unknownAction;
  Object.assign(draft, mayOverride && assessed.effect === 'read' ? unknownAction : assessed);
  draft.action = `${method ?? chosen!.text} ${toPath(url?.text ?? '')}`.trim();
  draft.uncertain.action = !method || mayOverride || url?.value === undefined || url.value !== url.text;

  // An address without a host is pasted after that of Resource Manager, so only a slash keeps it there.
  if (url && !knownStart(url).startsWith('/') && !parsed.flags.some(({ name }) => name.startsWith('skip-a'))) {
    checkEndpoint(draft, url, az.own.hosts);
  }

  if (draft.effect === 'read' && path.includes('/..')) {
    raise(draft, 'unknown', unknownAction.reason);
  }
}

function toPath(address: string): string {
  return address
    .replace(/^https?:\/\/[^/?#]*/i, '')
    .replace(/[?#].*/s, '')
    .replace(/(?<=[^/])\/+$/, '');
}

function assessRequest(method: string, path: string): Assessment {
  const isAmong = (globs: string[]) => matchesAny(path, listNames(globs));
  if (method === 'DELETE' || (method === 'POST' && isAmong(az.own.paths.destructive))) {
    return { effect: 'destructive', reason: because('destructive') };
  }

  if (['GET', 'POST'].includes(method) && isAmong(az.own.paths.secret)) {
    return { effect: 'secret', reason: because('known-secret') };
  }

  const isQuery = method === 'POST' && isAmong(az.own.paths.queries);
  return isQuery || ['GET', 'HEAD', 'OPTIONS'].includes(method)
    ? { effect: 'read', reason: because('read') }
    : { effect: 'write', reason: because('write') };
}
