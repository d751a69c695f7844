import { LRUCache } from 'lru-cache';
import { say } from '../../model/reason.ts';
import type { ApiCall } from '../../providers/aliyun/dispatch.ts';
import { aliyun } from '../../providers/aliyun/grammars.ts';
import { type Identity, resolveDefaultIdentity } from '../../providers/aliyun/identity.ts';
import type { Ruling } from '../../policy/types.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Advice, Adviser, Answer, Question } from '../types.ts';
import { createChecker, type Subject } from './check.ts';
import { waitForConfirmation } from './confirmation.ts';
import { createTransport, type Machine } from './transport.ts';

const name = 'alibaba';

/** Alibaba's `CheckHitlRule`: the only adviser whose answer can stand in for local policy's question. */
export function createAlibabaAdviser(settings: Settings['hitl'], machine: Machine): Adviser {
  const isRequired = settings.mode === 'required';
  const transport = createTransport(settings, machine);
  const check = createChecker(settings, transport);
  const spent = new LRUCache<string, true>({ max: 10_000 });
  const fail = (cause: string): Answer => ({
    answer: 'failed',
    reason: `Alibaba Cloud gave no usable answer: ${cause}.`,
    fallback: isRequired ? 'deny' : 'local',
  });

  async function advise(identity: Identity, rulings: Ruling[], question: Question): Promise<Advice[]> {
    if (identity.kind === 'none') {
      return isRequired ? [{ adviser: name, ...fail('no aliyun credentials are configured') }] : [];
    }

    if (identity.kind === 'unknown') {
      return [{ adviser: name, ...fail(say(identity.reason)) }];
    }

    const subject: Subject = {
      identity,
      command: rulings.map(({ finding }) => finding.operation.command).join(' && '),
      agentId: question.agentId,
      sessionKey: question.sessionKey ?? '',
    };
    const mayGoWithout = !isRequired && rulings.every(({ finding }) => finding.operation.effect === 'read');
    const reply = await check(subject, { mayGoWithout });
    switch (reply.decision) {
      case 'ALLOW': {
        const settles = rulings.filter(isUnderstood);
        return [
          {
            adviser: name,
            answer: 'allow',
            reason: settles.length > 0 ? 'Alibaba Cloud allows it.' : undefined,
            settles,
          },
        ];
      }

      case 'DENY': {
        return [{ adviser: name, answer: 'deny', reason: reply.reason }];
      }

      case 'ESCALATE': {
        const { reason, request } = reply;
        const wait = (signal: AbortSignal): Promise<Answer> =>
          waitForConfirmation(request, subject, { transport, spent, signal });
        return [
          {
            adviser: name,
            answer: 'pending',
            reason,
            link: request.link,
            timeoutSeconds: request.timeoutSeconds,
            wait,
            settles: rulings,
          },
        ];
      }

      case 'failed': {
        return [{ adviser: name, ...fail(reply.reason) }];
      }
    }
  }

  return {
    name,
    watches: () => false,
    async consult(question) {
      // One request serves the whole call, unless its parts are signed by different identities.
      const calls = question.judgement.rulings.filter(
        ({ finding }) => finding.native && finding.operation.cli === aliyun.cli,
      );
      const groups = Map.groupBy(calls, (ruling) => JSON.stringify(identityOf(ruling)));
      const advice = Array.from(groups.values(), (rulings) => advise(identityOf(rulings[0]!), rulings, question));
      return (await Promise.all(advice)).flat();
    },
    async probe() {
      const identity = resolveDefaultIdentity(machine);
      if (identity.kind === 'none' || identity.kind === 'unknown') {
        throw new Error(identity.kind === 'none' ? 'no aliyun credentials are configured' : say(identity.reason));
      }

      const subject = { identity, command: 'aliyun ecs DescribeRegions', sessionKey: 'cloud-hitl-doctor' };
      const reply = await createChecker(settings, transport)(subject, { mayGoWithout: false });
      if (reply.decision === 'failed') {
        throw new Error(reply.reason);
      }

      return `It answers ${reply.decision} to a harmless read.`;
    },
  };
}

function identityOf({ finding: { native, signer } }: Ruling): Identity {
  const { identity } = native as ApiCall;
  return signer === undefined && identity.kind !== 'unknown'
    ? { kind: 'unknown', reason: aliyun.because('changed-profiles') }
    : identity;
}

// Nobody knows what the service says of a command that it cannot parse, so its ALLOW counts only where it surely can.
// It also allows calls that run any code or hand out any right, which a warning marks.
function isUnderstood({ finding: { operation, native }, basis }: Ruling): boolean {
  return (
    basis === 'default' &&
    operation.effect === 'write' &&
    operation.warnings.length === 0 &&
    (native as ApiCall).isDocumented
  );
}
