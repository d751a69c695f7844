import { isSamePerson } from '../../../approval/count.ts';
import type { Person } from '../../../model/action.ts';
import { isRecord } from '../../../model/record.ts';
import type { Runtime } from '../runtime.ts';
import { type Api, currentConfig, type HostConfig, type Sender, type ToolContext } from '../types.ts';

/** The keys under which channels list the senders whom they let in. */
const listKeys = new Set(['allowFrom', 'groupAllowFrom', 'groupSenderAllowFrom', 'users']);

/** The gateway's own clients sign in with a token that several people can share, so they vouch for nobody. */
export function isOwnClient(channel: string | undefined): boolean {
  return channel === 'webchat' || channel === 'tui';
}

export function toPerson({ channel, senderId }: Sender): Person | undefined {
  return channel && senderId && !isOwnClient(channel) ? `${channel}:${senderId}` : undefined;
}

/**
 * Whose work a run does. One with no sender of its own, such as a sub-agent's, carries on for whoever last started a turn
 * in its session or its parent's. Otherwise a requester could shed their name, and approve their own request.
 */
export function findRequester(
  { wokenRuns, sessions }: Runtime,
  { requester = {}, sessionKey }: ToolContext,
  { runId, parent }: { runId: string; parent?: string },
): Person | undefined {
  const woken = wokenRuns.get(runId);
  const session = sessions.of(sessionKey);
  if (woken) {
    session.requester = woken.requester;
    return session.requester;
  }

  const carriedOn = parent ? (session.requester ?? sessions.of(parent).requester) : session.requester;
  session.requester = toPerson(requester) ?? (isOwnClient(requester.channel) && !parent ? undefined : carriedOn);
  return session.requester;
}

/**
 * Whether the operator chose this sender: as an owner, by a list or a group of approvers, or by pairing. The host's own
 * word that a sender may give commands would not do, since an open channel says that of everybody.
 */
export async function mayApprove(api: Api, { settings }: Runtime, sender: Sender): Promise<boolean> {
  const { channel, senderId, accountId = 'default' } = sender;
  if (!channel || !senderId) {
    return false;
  }

  const config = currentConfig(api);
  const isSender = (entry: unknown): boolean =>
    expandGroup(String(entry).trim(), channel, config).some((name) =>
      isSamePerson(bare(name, channel), bare(senderId, channel)),
    );
  const named = Object.values(settings.approvers).flatMap(({ people }) => people);
  if (
    named.some((person) => isSamePerson(person, toPerson(sender))) ||
    config.commands?.ownerAllowFrom?.some(isSender)
  ) {
    return true;
  }

  // An operator who has limited commands to some senders has limited approvals to them.
  const commanders = config.commands?.allowFrom?.[channel] ?? config.commands?.allowFrom?.['*'];
  if (commanders && (commanders.some(isSender) || !commanders.includes('*'))) {
    return commanders.some(isSender);
  }

  const { accounts, ...shared } = (config.channels?.[channel] ?? {}) as { accounts?: Record<string, unknown> };
  const account = Object.entries(accounts ?? {}).find(([id]) => isSamePerson(id, accountId))?.[1];
  const paired = await api.runtime.channel.pairing.readAllowFromStore({ channel, accountId }).catch(() => []);
  return [...listSenders(shared), ...listSenders(account), ...paired].some(isSender);
}

function listSenders(section: unknown): unknown[] {
  return Object.entries(isRecord(section) ? section : {}).flatMap(([key, value]) =>
    listKeys.has(key) && Array.isArray(value) ? value : listSenders(value),
  );
}

function expandGroup(entry: string, channel: string, { accessGroups }: HostConfig): string[] {
  if (!entry.startsWith('accessGroup:')) {
    return entry === '*' ? [] : [entry];
  }

  const group = accessGroups?.[entry.slice('accessGroup:'.length)];
  const members = group && 'members' in group ? group.members : {};
  return [...(members[channel] ?? []), ...(members['*'] ?? [])].filter((member) => member !== '*');
}

// Lists may write an id with its channel or kind in front. Another channel's name stays, and so matches nobody here.
function bare(id: string, channel: string): string {
  const lower = id.toLowerCase();
  const own = lower.startsWith(`${channel}:`) ? lower.slice(channel.length + 1) : lower;
  return own.replace(/^(?:user|open_id):/, '');
}
