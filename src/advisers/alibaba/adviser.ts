import { Fault } from '../../model/fault.ts';
import type { Reason } from '../../model/reason.ts';
import type { Ruling } from '../../policy/types.ts';
import { type Identity, resolveDefaultIdentity } from '../../providers/aliyun/identity.ts';
import type { Settings } from '../../settings/schema.ts';
import { groupBy } from '../../text/group.ts';
import { because as general } from '../reasons.ts';
import type { AdviserContext, Client, Opinion, Question } from '../types.ts';
import { findIdentity, isApiCall, mayAllow } from './calls.ts';
import { createChecker, nameIdentity } from './check.ts';
import type { Handle } from './link.ts';
import { because } from './reasons.ts';
import { createTransport, type Credentials } from './transport.ts';

/** Alibaba's `CheckHitlRule`: the only adviser whose answer can stand in for local policy's question. */
export function createAlibabaClient(settings: Settings['hitl'], { home, env, memory }: AdviserContext): Client {
  const machine = { home, inheritedEnv: env };
  const isRequired = settings.mode === 'required';
  const transport = createTransport(settings, machine);
  const check = createChecker(settings, transport, memory);
  const fail = (cause: Reason): Opinion => ({
    answer: 'failed',
    reason: general('noAnswer', { adviser: because('title'), cause }),
    fallback: isRequired ? 'deny' : 'local',
  });

  async function advise(rulings: Ruling[], question: Question): ReturnType<Client['consult']> {
    const identity = findIdentity(rulings[0]!);
    if (!canSign(identity)) {
      return identity.kind === 'none' && !isRequired ? [] : [fail(explainUnsigned(identity))];
    }

    const { agentId, sessionKey = '' } = question;
    const command = rulings.map(({ finding }) => finding.operation.command).join(' && ');
    const mayGoWithout = !isRequired && rulings.every(({ finding }) => finding.operation.effect === 'read');
    const reply = await check({ identity, command, agentId, sessionKey }, { mayGoWithout });
    switch (reply.decision) {
      case 'ALLOW': {
        const settles = rulings.filter(mayAllow);
        return [{ answer: 'allow', reason: settles.length > 0 ? because('allows') : undefined, settles }];
      }

      case 'DENY': {
        return [{ answer: 'deny', reason: reply.reason }];
      }

      case 'ESCALATE': {
        const { reason, id, link, pollingUrl, timeoutSeconds } = reply;
        const handle: Handle = { id, pollingUrl, sessionKey, signer: nameIdentity(identity) };
        const wait = async (signal: AbortSignal): Promise<Opinion> =>
          (await import('./link.ts')).waitForLink(handle, { identity, transport, memory, signal });
        return [{ answer: 'pending', reason, link, timeoutSeconds, handle, wait, settles: rulings }];
      }

      case 'failed': {
        return [fail(reply.reason)];
      }
    }
  }

  return {
    async consult(question) {
      // One request serves the whole call, unless its parts are signed by different identities.
      const calls = question.rulings.filter(isApiCall);
      const groups = groupBy(calls, (ruling) => JSON.stringify(findIdentity(ruling)));
      return (await Promise.all(Array.from(groups.values(), (rulings) => advise(rulings, question)))).flat();
    },
    async poll(handle, { rulings }) {
      const identity = rulings
        .filter(isApiCall)
        .map(findIdentity)
        .filter(canSign)
        .find((candidate) => nameIdentity(candidate) === (handle as Handle).signer);
      return identity
        ? (await import('./link.ts')).pollLink(handle as Handle, { identity, transport, memory })
        : { answer: 'deny', outcome: 'cancelled', reason: because('otherSigner') };
    },
    async probe() {
      const identity = resolveDefaultIdentity(machine);
      if (!canSign(identity)) {
        throw new Fault(explainUnsigned(identity));
      }

      const subject = { identity, command: 'aliyun ecs DescribeRegions', sessionKey: 'cloud-hitl-doctor' };
      const reply = await createChecker({ cacheSeconds: 0 }, transport, memory)(subject, { mayGoWithout: false });
      if (reply.decision === 'failed') {
        throw new Fault(reply.reason);
      }

      return because('probed', { decision: reply.decision });
    },
  };
}

function canSign(identity: Identity): identity is Credentials {
  return identity.kind === 'key' || identity.kind === 'cli';
}

function explainUnsigned(identity: Exclude<Identity, Credentials>): Reason {
  return identity.kind === 'none' ? because('noCredentials') : identity.reason;
}
