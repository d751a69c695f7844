import { isSamePerson } from '../../../approval/count.ts';
import type { Runtime } from '../runtime.ts';
import type { Api, ToolContext } from '../types.ts';
import { isOwnClient } from './people.ts';

export type SessionName = { agentId?: string; sessionKey?: string };

/** Where a message can be sent. */
export type Address = {
  /** The chat session in which people are reading, which for a sub-agent is its parent's. */
  sessionKey: string;
  channel: string;
  /** Its place on a chat channel. The Control UI and the terminal UI have none. */
  route?: { to: string; accountId?: string; threadId?: string | number };
};

/** Where to reach the person behind a run. */
export type Contact = Address & { isOwner: boolean };

const MAX_ANCESTORS = 10;

/** Nothing for a run that no person started, such as a scheduled job. */
export function findContact(api: Api, runtime: Runtime, context: ToolContext, runId = ''): Contact | undefined {
  const { requester } = context;
  const woken = runtime.wokenRuns.get(runId);
  if (woken) {
    return woken.contact;
  }

  const contact = recallContact(api, context);
  // A sub-agent asks in its parent's chat.
  if (!contact || contact.sessionKey !== context.sessionKey) {
    return contact && { ...contact, isOwner: requester?.senderIsOwner === true };
  }

  if (!requester?.channel) {
    return undefined;
  }

  // Several channels and people can share one session, and its stored route is only the latest.
  const { channel, accountId, senderIsOwner: isOwner = false } = requester;
  if (isOwnClient(channel)) {
    return { sessionKey: contact.sessionKey, channel: 'webchat', isOwner };
  }

  const stored = contact.channel === channel ? contact.route : undefined;
  const { channelId: to } = context;
  const hasMoved = to && !stored?.to.toLowerCase().includes(to.toLowerCase()) && hasOtherWriter(runtime, context);
  const given = to ? { to, accountId } : undefined;
  const route = hasMoved ? given : (stored ?? given);
  return route && { sessionKey: contact.sessionKey, channel, route, isOwner };
}

function hasOtherWriter({ sessions }: Runtime, { sessionKey, requester }: ToolContext): boolean {
  const { lastSender } = sessions.of(sessionKey);
  return lastSender !== undefined && !isSamePerson(lastSender, requester?.senderId);
}

/** Where a session last heard from, as the host has it stored. That keeps the case of an address, which its key loses. */
export function recallContact(api: Api, { sessionKey }: SessionName): Contact | undefined {
  let key = sessionKey;
  for (let depth = 0; key && !/^agent:[^:]+:cron:/.test(key) && depth < MAX_ANCESTORS; depth++) {
    const entry = api.runtime.agent.session.getSessionEntry({ sessionKey: key });
    if (!entry?.spawnedBy) {
      const { channel, to, accountId, threadId } = entry?.delivery?.kind === 'external' ? entry.delivery.context : {};
      const place = channel && to ? { channel, route: { to, accountId, threadId } } : { channel: 'webchat' };
      return { sessionKey: key, ...place, isOwner: false };
    }

    key = entry.spawnedBy;
  }

  return undefined;
}
