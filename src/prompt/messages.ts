import type { Ending } from '../approval/types.ts';
import { quote } from './plain.ts';
import { type Request, summarise } from './summary.ts';
import type { Words } from './words.ts';

/** Leaves room for the link within one chat message. */
const MAX_SUMMARY = 1400;

export type Audience = { words: Words; channel: string };

/** Asks the person to open an approval link. */
export function linkMessage(request: Request, link: string, seconds: number, { words, channel }: Audience): string {
  return prompt(request, [formatLink(link, words.openLink, channel)], seconds, words);
}

/** Asks for OpenClaw's own approval, in a chat that shows no card. */
export function replyMessage(
  request: Request,
  approval: { id: string; offersAlways: boolean },
  seconds: number,
  { words }: Audience,
): string {
  const reply = (label: string, decision: string): string =>
    `${label}${words.colon}\`/approve ${approval.id} ${decision}\``;
  const always = approval.offersAlways ? [reply(words.replyAlways, 'allow-always')] : [];
  return prompt(
    request,
    [reply(words.replyOnce, 'allow-once'), ...always, reply(words.replyDeny, 'deny')],
    seconds,
    words,
  );
}

export function endingMessage(command: string, { outcome, reason }: Ending, { words }: Audience): string {
  return paragraphs([
    `**${words.outcomes[outcome]}**`,
    `${words.command}${words.colon}${quote(command, 300).text}`,
    `${words.why}${words.colon}${quote(reason, 400).text}`,
  ]);
}

function prompt(request: Request, actions: string[], seconds: number, words: Words): string {
  const { lines } = summarise(request, words, MAX_SUMMARY);
  return paragraphs([`**${words.approvalNeeded}**`, ...lines, ...actions, words.expiresIn(Math.round(seconds))]);
}

function formatLink(link: string, label: string, channel: string): string {
  // These would end a Markdown link early.
  const address = link.replaceAll(
    /[()[\]`]/g,
    (character) => `%${character.codePointAt(0)!.toString(16).toUpperCase()}`,
  );
  if (channel.startsWith('dingtalk')) {
    return `[${label}](dingtalk://dingtalkclient/page/link?url=${encodeURIComponent(address)}&pc_slide=true)`;
  }

  return /^(?:webchat|feishu|lark)/.test(channel) ? `[${label}](${address})` : `${label}: ${address}`;
}

// DingTalk joins lines that have no blank line between them.
export function paragraphs(lines: string[]): string {
  return lines.join('\n\n');
}
