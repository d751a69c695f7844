import { hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { resolveZone } from '../audit/time.ts';
import { renderDocument, type PageSource } from './document.ts';
import { linkTo, readQuery } from './query.ts';
import { script } from './script.ts';
import { styles } from './styles.ts';
import { pageWords } from './words.ts';

// A host that shows the page in a frame makes a new frame at the bare address whenever it is itself reloaded. Such a
// frame has no storage of its own, so a cookie carries the filters over. It lapses soon after the page is left.
const COOKIE = /(?:^|;\s*)cloud-hitl-view=([^;]*)/;
const COOKIE_TERMS = 'Max-Age=900; HttpOnly; Secure; SameSite=None';
const MAX_COOKIE_LENGTH = 2000;

/** The page is one document with its data in it: a sandboxed frame has no origin, so it could not fetch any. */
export function respond(request: IncomingMessage, response: ServerResponse, source: PageSource): void {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    return;
  }

  const { pathname, search } = new URL(request.url ?? '', 'http://localhost');
  const typed = readQuery(new URLSearchParams(search || COOKIE.exec(request.headers.cookie ?? '')?.[1]));
  const zone = resolveZone(typed.zone);
  const query = { ...typed, zone: typed.zone ?? zone };
  const preferred = /^zh\b/i.test(request.headers['accept-language'] ?? '') ? 'zh' : 'en';
  const { language } = source.settings;
  const body = renderDocument(source, { query, zone, words: pageWords[language === 'auto' ? preferred : language] });

  const kept = linkTo(query).slice(1);
  const cookie = `cloud-hitl-view=${kept.length > MAX_COOKIE_LENGTH ? '' : kept}; Path=${pathname}; ${COOKIE_TERMS}`;
  response.appendHeader('Set-Cookie', cookie).writeHead(200, listHeaders()).end(body);
}

function listHeaders(): Record<string, string> {
  return {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': [
      `default-src 'none'`,
      `script-src 'sha256-${hash('sha256', script, 'base64')}'`,
      `style-src 'sha256-${hash('sha256', styles, 'base64')}'`,
      `base-uri 'none'`,
      `form-action 'self'`,
      // The host's sign-in cookie is sent from frames on any site.
      `frame-ancestors 'self'`,
    ].join('; '),
    'Cache-Control': 'no-store',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  };
}
