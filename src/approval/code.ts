import { randomInt } from 'node:crypto';

/** No two of these look alike on a phone. */
const SYMBOLS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
const LENGTH = 4;

/** A request's short name. It is no secret: what counts is who sends it. */
export function createCode(isTaken: (code: string) => boolean): string {
  const code = Array.from({ length: LENGTH }, () => SYMBOLS[randomInt(SYMBOLS.length)]).join('');
  return isTaken(code) ? createCode(isTaken) : code;
}

/** A code as it was meant, whatever the keyboard's case or width. */
export function readCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .replaceAll(/[^\p{L}\d]/gu, '')
    .toUpperCase();
}
