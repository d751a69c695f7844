import type { Ending } from '../approval/types.ts';
import type { CallInfo } from '../audit/types.ts';
import { nameWithTargets, type Verdict } from '../model/operation.ts';
import { defineReasons, type Language, type Reason, say } from '../model/reason.ts';
import { byRisk } from '../model/risk.ts';
import { quote } from './quote.ts';

type Named = { call: CallInfo; verdict: Verdict };

export type AgentWords = {
  denied(reason: Reason): string;
  /** The reason itself says how to split the call in two. */
  split(reason: Reason): string;
  unattended(reason: Reason): string;
  waiting(): string;
  keepWaiting(): string;
  ended(ending: Ending): string;
  overlapping(): string;
  broken(cause: string, command: string): string;
  approvedLater(named: Named): string;
  endedLater(named: Named, ending: Ending): string;
};

const text = defineReasons('agent', {
  notRun: { en: 'The call was not run: {why}', zh: '此调用未执行：{why}' },
  denied: {
    en: 'it is denied. {reason} Do not retry it; tell the user.',
    zh: '已被拒绝。{reason}请勿重试，并告知用户。',
  },
  unattended: {
    en: '{reason} Do not retry; report that it needs approval.',
    zh: '{reason}请勿重试，并报告它需要审批。',
  },
  waiting: {
    en: 'it is still waiting for approval. The person has been asked. End your turn now, and do not repeat the call: a message will tell you the answer.',
    zh: '仍在等待审批，已向用户发出请求。请立即结束本轮，不要重复调用：结果会通过消息告知你。',
  },
  keepWaiting: {
    en: 'it is still waiting for approval. The approvers have been asked. Repeat that call now, unchanged, to go on waiting: it runs once they agree.',
    zh: '仍在等待审批，已向审批人发出请求。请立即原样重复该调用以继续等待：获批后即会执行。',
  },
  rejected: {
    en: 'the request was rejected. Do not retry it or reach the same result another way; tell the user. {reason}',
    zh: '审批被拒绝。请勿重试，也不要换一种方式达到同样的结果；请告知用户。{reason}',
  },
  ended: {
    en: '{how} Do not retry unless the user asks you to. {reason}',
    zh: '{how}除非用户要求，请勿重试。{reason}',
  },
  expired: { en: 'the request timed out.', zh: '审批已超时。' },
  cancelled: { en: 'the request was cancelled.', zh: '审批已取消。' },
  'bad-token': { en: 'the approval token was not valid.', zh: '审批令牌无效。' },
  failed: { en: 'the approval failed.', zh: '审批出错。' },
  restarted: { en: 'the gate restarted while it waited for approval.', zh: '等待审批期间审批程序已重启。' },
  overlapping: {
    en: 'another call in the same batch changes a file that one of the two runs. Make this call again by itself, now that the other has finished.',
    zh: '同一批次中的另一个调用会修改其中之一要运行的文件。该调用现已结束，请单独重新发起此调用。',
  },
  broken: {
    en: 'the approval gate cannot check it. {cause} Do not retry or work around it; ask the user to run "{command}".',
    zh: '审批程序无法检查它。{cause}请勿重试或绕过；请让用户运行“{command}”。',
  },
  approved: {
    en: 'The call that was waiting ({call}) has been approved, and has not run yet. Repeat that call once, with exactly the parameters that it had, unless you have run it since or the user has withdrawn it. Then carry on with the task.',
    zh: '等待中的调用（{call}）已获批准，但尚未执行。请用完全相同的参数重新发起一次该调用（若此后已执行过，或用户已撤回，则不必），然后继续任务。',
  },
  which: { en: 'The call was {call}.', zh: '该调用是 {call}。' },
  named: { en: '{tool}, for {operation}', zh: '{tool}，{operation}' },
});

/** All that the model is told. None of it holds an approval link or code, so the model cannot pass on or use one. */
export function agentWords(language: Language): AgentWords {
  const tell = (reason: Reason): string => `[cloud-hitl] ${say(reason, language)}`;
  const notRun = (why: Reason): string => tell(text('notRun', { why }));
  const sentence = (reason: Reason): string => withFullStop(say(reason, language));
  const ended = ({ outcome, reason: given }: Ending): string => {
    const reason = sentence(given);
    return notRun(outcome === 'rejected' ? text(outcome, { reason }) : text('ended', { how: text(outcome), reason }));
  };

  return {
    denied: (reason) => notRun(text('denied', { reason: sentence(reason) })),
    split: (reason) => notRun(reason),
    unattended: (reason) => notRun(text('unattended', { reason })),
    waiting: () => notRun(text('waiting')),
    keepWaiting: () => notRun(text('keepWaiting')),
    ended,
    overlapping: () => notRun(text('overlapping')),
    broken: (cause, command) => notRun(text('broken', { cause: withFullStop(cause), command })),
    approvedLater: (named) => tell(text('approved', { call: nameCall(named) })),
    endedLater: (named, ending) => `${ended(ending)} ${say(text('which', { call: nameCall(named) }), language)}`,
  };
}

// The command is not quoted: a model would repeat the quotation, which is redacted and shortened, and not its own call.
function nameCall({ call, verdict }: Named): Reason | string {
  const [operation] = verdict.operations.toSorted(byRisk);
  return operation
    ? text('named', { tool: call.toolName, operation: quote(nameWithTargets(operation), 120) })
    : call.toolName;
}

function withFullStop(words: string): string {
  return /[.?!。]$/.test(words) ? words : `${words}.`;
}
