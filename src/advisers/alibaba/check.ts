import { LRUCache } from 'lru-cache';
import type { Settings } from '../../settings/schema.ts';
import { type CheckReply, readCheckReply } from './reply.ts';
import type { Signer, Transport } from './transport.ts';

/** A longer command would not fit a GET request's line, and a shortened one would be a different command. */
export const MAX_COMMAND_LENGTH = 16_384;

/** After a failure, reads go without the service for this long. */
const REST_MS = 60_000;

export type Subject = { identity: Signer; command: string; agentId?: string; sessionKey: string };

export type Checker = (subject: Subject, options: { mayGoWithout: boolean }) => Promise<CheckReply>;

/** `CheckHitlRule`, with as few round trips as is safe. */
export function createChecker({ cacheSeconds }: Settings['hitl'], transport: Transport): Checker {
  const allowed = new LRUCache<string, CheckReply>({
    max: 5000,
    maxSize: 8_000_000,
    sizeCalculation: (_, key) => key.length,
    ttl: Math.ceil(cacheSeconds * 1000),
  });
  const failures = new LRUCache<string, CheckReply>({ max: 100, ttl: REST_MS });
  const inFlight = new Map<string, Promise<CheckReply>>();

  async function send(subject: Subject, key: string, signer: string): Promise<CheckReply> {
    const reply = await transport('CheckHitlRule', toParameters(subject), subject.identity).then(
      readCheckReply,
      (error: Error): CheckReply => ({ decision: 'failed', reason: error.message }),
    );
    inFlight.delete(key);
    failures.set(signer, reply.decision === 'failed' ? reply : undefined);
    if (reply.decision === 'ALLOW' && cacheSeconds > 0) {
      allowed.set(key, reply);
    }

    return reply;
  }

  return async (subject, { mayGoWithout }) => {
    if (subject.command.length > MAX_COMMAND_LENGTH) {
      return {
        decision: 'failed',
        reason: `the command is longer than the ${MAX_COMMAND_LENGTH} characters that can be sent`,
      };
    }

    const signer = JSON.stringify(subject.identity);
    const key = `${signer}${JSON.stringify([subject.agentId, subject.sessionKey])}${subject.command}`;
    const known = allowed.get(key) ?? (mayGoWithout ? failures.get(signer) : undefined) ?? inFlight.get(key);
    if (known) {
      return known;
    }

    const request = send(subject, key, signer);
    inFlight.set(key, request);
    return request;
  };
}

function toParameters({ command, agentId, sessionKey }: Subject): Record<string, string> {
  return {
    CliCommand: command.toWellFormed(),
    // Finding the version would cost a process start.
    CliVersion: 'unknown',
    AgentType: '',
    UserId: '',
    AgentName: agentId ?? 'unknown',
    SessionId: sessionKey,
  };
}
