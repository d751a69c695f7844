import type { Ending, GroupNeed, Need, Request } from '../approval/types.ts';
import type { CallInfo } from '../audit/types.ts';
import { nameOperation, type Operation } from '../model/operation.ts';
import { type Reason, say } from '../model/reason.ts';
import { listScope } from '../model/scope.ts';
import { quote, shield } from './quote.ts';
import { type About, summarise } from './summary.ts';
import type { Words } from './words.ts';

/** Leaves room for the link within one chat message. */
const MAX_SUMMARY = 1400;

const MAX_PEOPLE = 8;

export type Audience = { words: Words; channel: string };

export function approveLine(code: string): string {
  return `/hitl approve ${code}`;
}

/** Asks for an ordinary approval, in a chat that shows no card. */
export function personMessage(
  about: About,
  request: Request,
  { grant, hostLine, mayApprove }: { grant?: Operation; hostLine?: string; mayApprove: boolean },
  { words }: Audience,
): string {
  const { code } = request;
  return prompt(about, request, words, {
    need: request.needs.find(({ kind }) => kind === 'person')!,
    after: [
      ...(mayApprove ? [] : [words.othersApprove]),
      reply(words.replyOnce, approveLine(code), words),
      ...(grant ? [reply(words.replyAlways, `${approveLine(code)} always`, words), describeGrant(grant, words)] : []),
      reply(words.replyDeny, denyLine(code), words),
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
  const unnamed = from ? words.sharedSignIn : words.nobody;
  return prompt(about, request, words, {
    need: group,
    before: [
      field(words.requester, call.requester ? show(call.requester) : unnamed, words),
      field(words.agent, show(call.agentId ?? 'main'), words),
      field(words.chat, show(from ?? call.sessionKey ?? '?'), words),
    ],
    after: [
      describeGroup(group, words),
      reply(words.replyOnce, approveLine(request.code), words),
      reply(words.replyDeny, denyLine(request.code), words),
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
  return notice(words.waitingForApproval, about.command, words, [
    describeGroup(group, words),
    words.askedIn(show(where)),
    reply(words.replyWithdraw, denyLine(request.code), words),
    describeExpiry(request, words),
  ]);
}

export function approvedMessage(command: string, { agreed }: Request, { words }: Audience): string {
  return notice(words.approved, command, words, [field(words.approvedBy, listPeople(agreed, words), words)]);
}

export function endingMessage(command: string, { outcome, reason }: Ending, { words }: Audience): string {
  const why = quote(say(reason, words.language), 400);
  return notice(words.outcomes[outcome], command, words, [field(words.why, why, words)]);
}

/** Says why an answer to the host's own approval did not count. That used it up, so `line` answers the next one. */
export function objectionMessage(objection: string, line: string, { words }: Audience): string {
  return paragraphs([objection, reply(words.replyHostAgain, line, words)]);
}

/** Tells the person that something ran which the gate never saw. */
export function rewrittenMessage(command: string, reason: Reason, { words }: Audience): string {
  return notice(words.ranUnchecked, command, words, [field(words.why, say(reason, words.language), words)]);
}

/** What "always allow" would let through. */
export function describeGrant(operation: Operation, words: Words): string {
  const scope = listScope(operation).map(([key, value]) => `${words.scope[key]} ${quote(value ?? '', 30)}`);
  return words.grantCovers([quote(nameOperation(operation), 60), ...scope].join(words.comma));
}

export function describeExpiry({ expiresAt }: Pick<Request, 'expiresAt'>, words: Words): string {
  return words.expiresIn(Math.round((expiresAt - Date.now()) / 1000));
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

function notice(headline: string, command: string, words: Words, lines: string[]): string {
  return paragraphs([`**${headline}**`, field(words.command, quote(command, 300), words), ...lines]);
}

function denyLine(code: string): string {
  return `/hitl deny ${code}`;
}

function reply(label: string, line: string, words: Words): string {
  return field(label, `\`${line}\``, words);
}

function show(name: string): string {
  return quote(name, 100);
}

function describeGroup({ approvals, name, people }: GroupNeed, words: Words): string {
  return words.needsGroup(approvals, show(name), listPeople(people, words));
}

function listPeople(people: readonly string[], words: Words): string {
  const rest = people.length > MAX_PEOPLE ? [words.more(people.length - MAX_PEOPLE)] : [];
  return [...people.slice(0, MAX_PEOPLE).map((person) => show(person)), ...rest].join(words.comma);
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
