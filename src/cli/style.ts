import { styleText } from 'node:util';
import type { Variables } from '../model/action.ts';
import { escapeInvisible } from '../text/escape.ts';
import type { Output } from './stdio.ts';

export type Style = Parameters<typeof styleText>[0];

/** Makes text safe for a terminal, and styles it where colour is wanted. */
export type Paint = (style: Style, text: string) => string;

export const decisionColours = { allow: 'green', ask: 'yellow', deny: 'red' } as const;

export function createPaint(stream: Output, env: Variables): Paint {
  const isForced = env.FORCE_COLOR !== undefined && !['0', 'false'].includes(env.FORCE_COLOR);
  const isWanted = env.FORCE_COLOR === undefined && stream.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb';
  return isForced || isWanted
    ? (style, text) => styleText(style, escapeInvisible(text), { validateStream: false })
    : (_, text) => escapeInvisible(text);
}
