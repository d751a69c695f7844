import { LRUCache } from 'lru-cache';
import { consultAll } from '../advisers/consult.ts';
import type { Advice, Adviser } from '../advisers/types.ts';
import type { Ticket } from '../approval/types.ts';
import type { Call, ResultEvent } from '../audit/types.ts';
import { combine } from './combine.ts';
import { describePolicy } from '../prompt/policy.ts';
import { createPolicy, type Policy } from '../policy/policy.ts';
import type { Judgement } from '../policy/types.ts';
import type { Verdict } from '../model/operation.ts';
import { toVerdict } from '../policy/verdict.ts';
import { toAgent } from '../prompt/agent.ts';
import type { Settings } from '../settings/schema.ts';
import { Grants } from './grants.ts';
import { callKey } from './identify.ts';
import { describeCall, isAllReads, toQuestion } from './question.ts';
import { type Recorder, toCall } from './recorder.ts';
import { type Admission, Requests } from './requests.ts';
import type { Subject, ToolCall, Warn } from './types.ts';

export type GateOptions = { settings: Settings; advisers: readonly Adviser[]; recorder: Recorder; warn: Warn };

type Decided = Admission | { pending: Ticket<Subject> };

type CallIds = { runId?: string; toolCallId: string };

/** The whole way from a classified tool call to "run it" or "stop, and here is why". It knows no host. */
export class Gate {
  readonly requests: Requests;
  readonly #options: GateOptions;
  readonly #policy: Policy;
  readonly #grants = new Grants();
  readonly #turns = new Map<string, Promise<void>>();
  readonly #running = new LRUCache<string, { call: Call; ticket?: Ticket<Subject> }>({ max: 10_000 });

  constructor(options: GateOptions) {
    const { settings, recorder, warn } = options;
    this.#options = options;
    this.#policy = createPolicy(settings);
    this.requests = new Requests({
      timeoutSeconds: settings.confirmationTimeoutSeconds,
      recorder,
      grants: this.#grants,
      warn,
    });
  }

  /** Resolves with the reason to block the call, or with nothing when it may run. A rejection must block it too. */
  async check(call: ToolCall): Promise<string | undefined> {
    const { settings, advisers } = this.#options;
    const isCloud = call.classification.findings.length > 0;
    const interested = isCloud ? advisers : advisers.filter((adviser) => adviser.watches(call.toolName));
    if (!isCloud && interested.length === 0 && settings.audit.scope !== 'all') {
      return undefined;
    }

    const decided = await this.#decideInTurn(call, interested);
    const { block, ticket } = 'pending' in decided ? await this.requests.hold(decided.pending, call) : decided;
    if (block !== undefined) {
      return `${block}\n\n${describePolicy(settings, call.agentId)}`;
    }

    this.#running.set(runKey(call), { call: toCall(call), ticket });
    return undefined;
  }

  /** Hears how a call that passed has ended. */
  finish(ids: CallIds, result: Omit<ResultEvent, 'kind'>): void {
    const running = this.#running.get(runKey(ids));
    if (!running) {
      return;
    }

    this.#running.delete(runKey(ids));
    this.#options.recorder.result(running.call, result);
    const { status, exitCode, durationMs } = result;
    if (running.ticket && status === 'skipped') {
      this.requests.giveBack(running.ticket);
      return;
    }

    // Advisers know a call that was parked and repeated by its first id.
    const { toolCallId } = running.ticket?.subject.call ?? ids;
    for (const adviser of this.#options.advisers) {
      adviser.report?.({ toolCallId, status, exitCode, durationMs });
    }
  }

  endSession(sessionKey: string): void {
    this.#grants.forget(sessionKey);
    this.requests.cancel(sessionKey, 'The chat session ended.');
  }

  // Identical calls take turns, so that the second finds the first one's ticket or cached answer.
  async #decideInTurn(call: ToolCall, advisers: readonly Adviser[]): Promise<Decided> {
    const key = callKey(call);
    while (this.#turns.has(key)) {
      await this.#turns.get(key);
    }

    const turn = Promise.withResolvers<void>();
    this.#turns.set(key, turn.promise);
    try {
      const { agentId, sessionKey, classification } = call;
      const judgement = this.#grants.apply(this.#policy.judge(classification, { agentId }), sessionKey);
      return judgement.decision === 'deny'
        ? this.#refuse(call, { verdict: toVerdict(judgement) }, toAgent.denied)
        : (this.requests.resume(key, call) ?? (await this.#consult(key, call, judgement, advisers)));
    } finally {
      this.#turns.delete(key);
      turn.resolve();
    }
  }

  async #consult(key: string, call: ToolCall, judgement: Judgement, advisers: readonly Adviser[]): Promise<Decided> {
    const question = toQuestion(call, judgement);
    const isRead = isAllReads(judgement, call.isReadOnly);
    const consulting = new AbortController();
    const plan = combine(judgement, await consultAll(advisers, question, consulting.signal), isRead);
    const { verdict, advice } = plan;
    if (verdict.decision === 'allow') {
      this.#options.recorder.verdict(call, verdict, { advice, required: !isRead });
      return {};
    }

    if (verdict.decision === 'deny') {
      consulting.abort();
      return this.#refuse(call, plan, toAgent.denied);
    }

    // An adviser that asks on a phone needs nobody in the chat.
    const conversation = call.conversation();
    if (!conversation.isAttended && (plan.host || plan.pending.some(({ link }) => link))) {
      consulting.abort();
      const reason = `${verdict.reason} It needs a person's approval, and nobody can answer in this run.`;
      return this.#refuse(call, { advice, verdict: { ...verdict, decision: 'deny', reason } }, toAgent.unattended);
    }

    return { pending: this.requests.open(key, call, plan, { isRead, conversation, command: describeCall(question) }) };
  }

  #refuse(
    call: ToolCall,
    { verdict, advice }: { verdict: Verdict; advice?: Advice[] },
    explain: (reason: string) => string,
  ): Admission {
    this.#options.recorder.verdict(call, verdict, { advice, required: false });
    return { block: explain(verdict.reason) };
  }
}

// Some models number their calls afresh in every turn.
function runKey({ runId, toolCallId }: CallIds): string {
  return `${runId} ${toolCallId}`;
}
