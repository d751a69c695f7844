import type { Approver, Ending, Response, Ticket } from './types.ts';

/** Asks all approvers side by side. Resolves with the first ending, or with nothing once every one has agreed. */
export function collectApprovals(
  approvers: readonly Approver[],
  ticket: Pick<Ticket<unknown>, 'approvers' | 'waitingFor'>,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  const { promise, resolve } = Promise.withResolvers<Ending | undefined>();
  const asked = new Set<Approver>();
  const ask = async (approver: Approver): Promise<void> => {
    // Several advisers can hand over to the host's approver, and the person should be asked only once.
    if (asked.has(approver)) {
      return;
    }

    asked.add(approver);
    ticket.waitingFor.push(approver.via);
    const response = await respond(approver, signal);
    if (signal.aborted) {
      return;
    }

    ticket.waitingFor.splice(ticket.waitingFor.indexOf(approver.via), 1);
    if ('handOver' in response) {
      void ask(response.handOver);
    } else {
      ticket.approvers.push({ via: approver.via, person: response.person });
      if (response.outcome !== 'approved') {
        resolve({ outcome: response.outcome, reason: response.reason });
      }
    }

    if (ticket.waitingFor.length === 0) {
      resolve(undefined);
    }
  };

  for (const approver of approvers) {
    void ask(approver);
  }

  return promise;
}

async function respond(approver: Approver, signal: AbortSignal): Promise<Response> {
  try {
    return await approver.wait(signal);
  } catch (error) {
    return { outcome: 'failed', reason: (error as Error).message };
  }
}
