import type { Ending, GroupNeed, Need, Request } from '../approval/types.ts';
import type { CallInfo } from '../audit/types.ts';
import { nameOperation, type Operation } from '../model/operation.ts';
import { type Reason, say } from '../model/reason.ts';
import { listScope } from '../model/scope.ts';
import { quote, shield } from './plain.ts';
import { type About, summarise } from './summary.ts';
import type { Words } from './words.ts';

/** Leaves room for the link within one chat message. */
const MAX_SUMMARY = 1400;

export type Audience = { words: Words; channel: string };

export function approveLine(code: string): string {
  return `/hitl approve ${code}`;
}

/** Asks for an ordinary approval, in a chat that shows no card. */
export function personMessage(
  about: About,
  request: Request,
  { grant, hostLine, mayApprove }: { grant?: Operation; hostLine?: string | void; mayApprove: boolean },
  { words }: Audience,
): string {
  const { code } = request;
  return prompt(about, request, words, {
    need: request.needs.find(({ kind }) => kind === 'person')!,
    after: [
      ...(mayApprove ? [] : [words.othersApprove]),
      reply(words.replyOnce, approveLine(code), words),
      ...(grant ? [reply(words.replyAlways, `${approveLine(code)} always`, words), describeGrant(grant, words)] : []),
      reply(words.replyDeny, `/hitl deny ${code}`, words),
      ...(hostLine ? [reply(words.replyHost, hostLine, words)] : []),
    ],
  });
}

/** Asks the person to open an approval link. */
export function linkMessage(
  about: About,
  request: Request,
  { need, link }: { need: Need; link: string },
  { words, channel }: Audience,
): string {
  return prompt(about, request, words, { need, after: [formatLink(link, words.openLink, channel)] });
}

/** Asks a group, whose people may know nothing of the work. */
export function groupMessage(
  about: About,
  request: Request,
  { group, call, from }: { group: GroupNeed; call: CallInfo; from?: string },
  { words }: Audience,
): string {
  const requester = call.requester ? show(call.requester) : from ? words.sharedSignIn : words.nobody;
  return prompt(about, request, words, {
    need: group,
    before: [
      field(words.requester, requester, words),
      field(words.agent, show(call.agentId ?? 'main'), words),
      field(words.chat, show(from ?? call.sessionKey ?? '?'), words),
    ],
    after: [
      words.needsGroup(group.approvals, show(group.name), listPeople(group.people, words)),
      reply(words.replyOnce, approveLine(request.code), words),
      reply(words.replyDeny, `/hitl deny ${request.code}`, words),
    ],
  });
}

/** Tells the requester who was asked in another chat. */
export function toldGroupMessage(
  about: About,
  request: Request,
  { group, where }: { group: GroupNeed; where: string },
  { words }: Audience,
): string {
  return paragraphs([
    `**${words.waitingForApproval}**`,
    field(words.command, quote(about.command, 300).text, words),
    words.needsGroup(group.approvals, show(group.name), listPeople(group.people, words)),
    words.askedIn(show(where)),
    reply(words.replyWithdraw, `/hitl deny ${request.code}`, words),
    describeExpiry(request, words),
  ]);
}

export function approvedMessage(command: string, { agreed }: Request, { words }: Audience): string {
  return paragraphs([
    `**${words.approved}**`,
    field(words.command, quote(command, 300).text, words),
    field(words.approvedBy, listPeople(agreed, words), words),
  ]);
}

export function endingMessage(command: string, { outcome, reason }: Ending, { words }: Audience): string {
  return paragraphs([
    `**${words.outcomes[outcome]}**`,
    field(words.command, quote(command, 300).text, words),
    field(words.why, quote(say(reason, words.language), 400).text, words),
  ]);
}

/** Tells the person that something ran which the gate never saw. */
export function rewrittenMessage(command: string, reason: Reason, { words }: Audience): string {
  return paragraphs([
    `**${words.ranUnchecked}**`,
    field(words.command, quote(command, 300).text, words),
    field(words.why, say(reason, words.language), words),
  ]);
}

/** What "always allow" would let through. */
export function describeGrant(operation: Operation, words: Words): string {
  const scope = listScope(operation).map(([key, value]) => `${words.scope[key]} ${quote(value ?? '', 30).text}`);
  return words.grantCovers([quote(nameOperation(operation), 60).text, ...scope].join(words.comma));
}

// DingTalk joins lines that have no blank line between them.
export function paragraphs(lines: string[]): string {
  return lines.map(shield).join('\n\n');
}

export function field(label: string, value: string, words: Words): string {
  return `${label}${words.colon}${value}`;
}

function prompt(
  about: About,
  request: Request,
  words: Words,
  { need, before = [], after }: { need: Need; before?: string[]; after: string[] },
): string {
  const { needs } = request;
  return paragraphs([
    `**${words.approvalNeeded}**`,
    ...(needs.length > 1 ? [words.oneOfSeveral(needs.indexOf(need) + 1, needs.length)] : []),
    ...before,
    ...summarise(about, words, MAX_SUMMARY).lines,
    ...after,
    describeExpiry(request, words),
  ]);
}

function reply(label: string, line: string, words: Words): string {
  return field(label, `\`${line}\``, words);
}

function show(name: string): string {
  return quote(name, 100).text;
}

function listPeople(people: readonly string[], words: Words): string {
  const rest = people.length > 8 ? [words.more(people.length - 8)] : [];
  return [...people.slice(0, 8).map((person) => show(person)), ...rest].join(words.comma);
}

function describeExpiry({ expiresAt }: Request, words: Words): string {
  return words.expiresIn(Math.round((expiresAt - Date.now()) / 1000));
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
