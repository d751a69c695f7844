import type { Answer, GroupNeed, Need, Objection, Request } from './types.ts';

/** Why this answer does not count, or nothing when it does. */
export function findObjection(request: Request, { isYes, person, mayApprove }: Answer): Objection | undefined {
  if (request.state !== 'pending') {
    return 'closed';
  }

  const hasGroups = request.needs.some(({ kind }) => kind === 'group');
  const hasSay = hasGroups ? request.needs.some((need) => isMember(need, person)) : mayApprove;
  const isRequester = isSamePerson(person, request.requester);
  // Whoever asked for the work may always withdraw it.
  if (!isYes && (hasSay || isRequester)) {
    return undefined;
  }

  if (!hasSay && hasGroups) {
    return isRequester ? 'requester' : 'notInGroup';
  }

  if (!hasSay) {
    return 'outsider';
  }

  if (request.agreed.some((other) => isSamePerson(other, person))) {
    return 'twice';
  }

  return request.waitingFor.some((need) => need.kind === 'person' || isMember(need, person)) ? undefined : 'elsewhere';
}

/** How many more of a group must agree. */
export function countMissing({ agreed }: Request, group: GroupNeed): number {
  return group.approvals - agreed.filter((person) => isMember(group, person)).length;
}

export function isMember(need: Need, person: string | undefined): boolean {
  return need.kind === 'group' && need.people.some((member) => isSamePerson(member, person));
}

/** Channels differ in whether they keep the case of an id, even between one kind of message and another. */
export function isSamePerson(first: string | undefined, second: string | undefined): boolean {
  return first !== undefined && first.toLowerCase() === second?.toLowerCase();
}
