import type { PluginCommandContext } from 'openclaw/plugin-sdk/plugin-entry';
import { readCode } from '../../approval/code.ts';
import { isMember, isSamePerson } from '../../approval/count.ts';
import type { Need } from '../../approval/types.ts';
import { listCalls } from '../../audit/history.ts';
import type { Person } from '../../model/action.ts';
import { toReason } from '../../model/fault.ts';
import { say } from '../../model/reason.ts';
import { commandWords, type CommandWords, receiptMessage, statusMessage } from '../../prompt/status.ts';
import { chooseLanguage } from './chat/conversation.ts';
import { isOwnClient, mayApprove, toPerson } from './chat/people.ts';
import { resolveRuntime, type Runtime } from './runtime.ts';
import type { Api } from './types.ts';

const RECENT_CALLS = 5;

/** How far back to look for a person's own calls, in a session that others share. */
const SEARCHED_CALLS = 100;

type Writer = { person?: Person; mayApprove: boolean; channel: string; sessionKey: string; words: CommandWords };

/** `/hitl` shows the gate's state, takes answers and pairs a phone. The host may own `/pair` itself. */
export function registerCommand(api: Api): void {
  api.registerCommand({
    name: 'hitl',
    description: 'Approve or deny a cloud command, or show what is waiting',
    acceptsArgs: true,
    // The plugin decides who may answer, and tells the others why they may not.
    requireAuth: false,
    handler: async (context) => ({ text: await respond(api, resolveRuntime(api), context) }),
  });
}

async function respond(api: Api, runtime: Runtime, context: PluginCommandContext): Promise<string> {
  const writer = await identify(api, runtime, context);
  const { words } = writer;
  const [verb, code, last, ...extra] = (context.args?.normalize('NFKC').trim().toLowerCase() || 'status').split(/\s+/);
  const isAlways = verb === 'approve' && last === 'always';
  if ((verb === 'approve' || verb === 'deny') && code && (isAlways || !last) && extra.length === 0) {
    return answer(runtime, writer, { code: readCode(code).slice(0, 12), isYes: verb === 'approve', isAlways });
  }

  if (verb === 'status' && !code) {
    return context.isAuthorizedSender || writer.mayApprove ? showStatus(runtime, writer) : words.notAllowed;
  }

  return verb === 'pair' && !code ? pair(runtime, writer) : words.usage;
}

async function identify(api: Api, runtime: Runtime, context: PluginCommandContext): Promise<Writer> {
  const { channel, sessionKey = '', gatewayClientScopes: scopes } = context;
  const words = commandWords[chooseLanguage(runtime.settings.language, channel)];
  // A client of the gateway may claim any channel, so only its scopes count.
  return isOwnClient(channel) || scopes?.length
    ? { channel, sessionKey, words, mayApprove: scopes?.includes('operator.admin') === true }
    : { channel, sessionKey, words, person: toPerson(context), mayApprove: await mayApprove(api, runtime, context) };
}

function answer(
  { room }: Runtime,
  { person, mayApprove: isApprover, channel, words }: Writer,
  { code, isYes, isAlways }: { code: string; isYes: boolean; isAlways: boolean },
): string {
  const request = room.find(code);
  if (!request) {
    return words.objections.closed(code);
  }

  const who = person ? { person } : { sharedSignIn: channel };
  const objection = room.answer(request, { via: 'openclaw', ...who, mayApprove: isApprover, isYes, isAlways });
  const [waiting] = room.listWaiting((other) => other === request);
  const isGranted = isAlways ? request.subject.grant !== undefined : undefined;
  return objection ? words.objections[objection](code) : receiptMessage(request, { waiting, isGranted }, words);
}

// A person sees their own calls in this chat, and what waits for their group. The page shows everything to operators.
function showStatus({ settings, settingsError, advisers, room, installation }: Runtime, writer: Writer): string {
  const { person, sessionKey, words } = writer;
  const isOwn = ({ requester }: { requester?: Person }): boolean =>
    person ? isSamePerson(person, requester) : writer.mayApprove || requester === undefined;
  const isAskedHere = (need: Need): boolean =>
    isMember(need, person) && (!isShared(sessionKey) || (need.kind === 'group' && isChatOf(sessionKey, need.chat?.to)));
  const calls = sessionKey ? listCalls(installation.dataDirectory, { sessionKey, limit: SEARCHED_CALLS }) : [];
  return statusMessage(
    {
      settings,
      settingsError,
      advisers: advisers.map(({ title }) => title[words.language]),
      waiting: room.listWaiting(
        ({ subject: { call }, waitingFor }) =>
          (call.sessionKey === sessionKey && isOwn(call)) || waitingFor.some(isAskedHere),
      ),
      recent: calls.filter(isOwn).slice(0, RECENT_CALLS),
    },
    words,
  );
}

async function pair({ settings, advisers, installation }: Runtime, writer: Writer): Promise<string> {
  const { person, sessionKey, words } = writer;
  const adviser = advisers.find((each) => each.pair);
  if (!adviser) {
    return words.nothingToPair;
  }

  if (!writer.mayApprove || !person || isShared(sessionKey)) {
    return writer.mayApprove ? words.pairInPrivate : words.notAllowed;
  }

  return adviser.pair!(settings, installation.env, { sessionKey, requester: person }).then(words.pairingLink, (error) =>
    words.noPairingLink(adviser.title[words.language], say(toReason(error), words.language)),
  );
}

function isShared(sessionKey: string): boolean {
  return /:(?:group|channel):/.test(sessionKey);
}

// A group chat's session key holds the last part of its address, in lower case.
function isChatOf(sessionKey: string, address = ''): boolean {
  return sessionKey.split(':').includes(address.split(':').at(-1)!.toLowerCase());
}
