import { toReason } from '../../model/fault.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Memory } from '../types.ts';
import { because } from './reasons.ts';
import type { CheckReply } from './reply.ts';
import type { Credentials, Transport } from './transport.ts';

/** A longer command would not fit a GET request's line, and a shortened one would be a different command. */
export const MAX_COMMAND_LENGTH = 16_384;

/** After a failure, reads go without the service for this long. */
const REST_MS = 60_000;

type Subject = { identity: Credentials; command: string; agentId?: string; sessionKey: string };

type Checker = (subject: Subject, options: { mayGoWithout: boolean }) => Promise<CheckReply>;

/** `CheckHitlRule`, with as few round trips as is safe. */
export function createChecker(
  { cacheSeconds }: Pick<Settings['hitl'], 'cacheSeconds'>,
  transport: Transport,
  memory: Memory,
): Checker {
  const inFlight = new Map<string, Promise<CheckReply>>();

  async function send(subject: Subject, key: string, failureKey: string): Promise<CheckReply> {
    const reply = await transport('CheckHitlRule', toParameters(subject), subject.identity).then(
      async (body) => (await import('./reply.ts')).readCheckReply(body),
      (error: unknown): CheckReply => ({ decision: 'failed', reason: toReason(error) }),
    );
    if (reply.decision === 'failed') {
      memory.set(failureKey, reply, REST_MS);
    } else if (memory.get(failureKey)) {
      memory.set(failureKey, false, REST_MS);
    }

    if (reply.decision === 'ALLOW' && cacheSeconds > 0) {
      memory.set(key, reply, cacheSeconds * 1000);
    }

    return reply;
  }

  return async (subject, { mayGoWithout }) => {
    if (subject.command.length > MAX_COMMAND_LENGTH) {
      return { decision: 'failed', reason: because('tooLong', { limit: MAX_COMMAND_LENGTH }) };
    }

    const signer = nameIdentity(subject.identity);
    const key = `alibaba allows ${signer}${JSON.stringify([subject.agentId, subject.sessionKey])}${subject.command}`;
    const failureKey = `alibaba failed ${signer}`;
    const known =
      (cacheSeconds > 0 && memory.get(key)) || (mayGoWithout && memory.get(failureKey)) || inFlight.get(key);
    if (known) {
      return known as CheckReply | Promise<CheckReply>;
    }

    const sending = send(subject, key, failureKey).finally(() => inFlight.delete(key));
    inFlight.set(key, sending);
    return sending;
  };
}

/** Tells identities apart without their secrets. */
export function nameIdentity(identity: Credentials): string {
  return JSON.stringify([identity.kind === 'key' ? identity.accessKeyId : '', identity.profile, identity.region]);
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
