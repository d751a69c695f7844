import { hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { renderDocument, type PageSource } from './document.ts';
import { script } from './script.ts';
import { styles } from './styles.ts';

const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': [
    `default-src 'none'`,
    `script-src 'sha256-${hash('sha256', script, 'base64')}'`,
    `style-src 'sha256-${hash('sha256', styles, 'base64')}'`,
    `base-uri 'none'`,
    `form-action 'self'`,
    // The gateway's cookie is sent from frames on any site.
    `frame-ancestors 'self'`,
  ].join('; '),
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** The page is one document with its data in it: the tab's frame has no origin, so it could not fetch any. */
export function respond(request: IncomingMessage, response: ServerResponse, source: PageSource): void {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    return;
  }

  const { searchParams } = new URL(request.url ?? '', 'http://localhost');
  const body = renderDocument(source, searchParams);
  response.writeHead(200, HEADERS).end(body);
}
