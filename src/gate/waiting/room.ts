import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { Requests } from '../../approval/requests.ts';
import type { Answer, Ending, Objection, Request, WaitingRequest } from '../../approval/types.ts';
import type { CallInfo, ResultEvent } from '../../audit/types.ts';
import type { Finding } from '../../classify/types.ts';
import { say } from '../../model/reason.ts';
import type { Gate } from '../gate.ts';
import { callKey, fingerprint } from '../identify.ts';
import { describeCall } from '../question.ts';
import { because } from '../reasons.ts';
import { toCallInfo } from '../recorder.ts';
import { deny, describeReview, waitSeconds } from '../review.ts';
import type { Call, Denial, Review, Warn } from '../types.ts';
import { announce, wakeToRepeat } from './announce.ts';
import { ask, findChat } from './ask.ts';
import { Grants, offerGrant } from './grants.ts';
import { describeWaiting } from './list.ts';
import type { Conversation, Hold, Subject } from './types.ts';

type Options = { gate: Gate; warn: Warn; /** See `callKey`. */ cosmetic: readonly string[] };

/** A call that has been let through and recorded. The host hands it back with the call's result. */
export type Pass = { call: CallInfo; record?: number; findings: readonly Finding[]; request?: Request<Subject> };

type Admission = { decision: 'allow'; pass?: Pass } | Denial;

type Waiting = { request: Request<Subject>; record?: number; isRepeat: boolean };

const changed: Ending = { outcome: 'cancelled', reason: because('changed') };
const jobEnded: Ending = { outcome: 'cancelled', reason: because('jobEnded') };
const sessionEnded: Ending = { outcome: 'cancelled', reason: because('sessionEnded') };
const spent: Ending = { outcome: 'cancelled', reason: because('spent') };
const runWentOn: Ending = { outcome: 'expired', reason: because('runWentOn') };

/**
 * The gate for a host that lives on. A call that needs approval is held while people answer. When the host will wait
 * no longer it is parked: the agent is told to end its turn, and is woken to repeat the call once it is approved.
 */
export class WaitingRoom {
  readonly #options: Options;
  readonly #gate: Gate;
  readonly #requests: Requests<Subject>;
  readonly #grants = new Grants();
  /** When each call was last rejected, by its key. */
  readonly #rejections = new LRUCache<string, number>({ max: 10_000 });
  readonly #deciding = new Map<string, Promise<unknown>>();

  constructor(options: Options) {
    const { gate, warn } = options;
    this.#options = options;
    this.#gate = gate;
    this.#requests = new Requests({
      ask: (request, need, signal) =>
        ask(need, { request, signal, warn, requests: this.#requests, answer: (given) => this.answer(request, given) }),
      record: (request, ending) => gate.recorder.approval(request.subject.call, request, ending),
      announce: (request, isHeld) => {
        if (request.ending?.outcome === 'rejected') {
          this.#rejections.set(request.key, Date.now());
        }

        announce(request, { isHeld, words: gate.words, warn });
      },
    });
  }

  /** Lets the call through or stops it, holding it first if it has to wait. If it throws, the host fails closed. */
  async check(call: Call, hold: Hold): Promise<Admission> {
    const review = this.#grants.apply(this.#gate.judge(call));
    if (review.decision === 'deny' || review.isObserved || !this.#gate.isOfInterest(review)) {
      return this.#conclude(review);
    }

    const decided = await this.#decideInTurn(review, hold);
    return 'request' in decided ? this.#hold(decided, review, hold) : decided;
  }

  /** Hears how a call that passed has ended. An approval whose run the host skipped is good for another try. */
  finish({ call, record, request }: Pass, result: Omit<ResultEvent, 'kind'>): void {
    this.#gate.finish(call, { ...result, parent: record }, request?.subject.call.toolCallId);
    if (request && result.status === 'skipped' && this.#requests.giveBack(request)) {
      wakeToRepeat(request, { words: this.#gate.words, warn: this.#options.warn });
    }
  }

  /** The live request with this code. */
  find(code: string): Request<Subject> | undefined {
    return this.#requests.list().find((request) => request.code === code);
  }

  /** Counts a person's answer, or says why it does not count. */
  answer(request: Request<Subject>, answer: Answer): Objection | undefined {
    const objection = this.#requests.answer(request, answer);
    const { call, grant } = request.subject;
    if (!objection && answer.isYes && answer.isAlways && grant && !request.ending) {
      this.#grants.add(call, grant);
    }

    return objection;
  }

  listWaiting(isListed: (request: Request<Subject>) => boolean = () => true): WaitingRequest[] {
    const pending = this.#requests.list().filter((request) => request.state === 'pending' && isListed(request));
    return pending.map((request) => describeWaiting(request));
  }

  endSession(sessionKey: string): void {
    this.#grants.forget(sessionKey);
    for (const request of this.#requests.list().filter(({ subject }) => subject.call.sessionKey === sessionKey)) {
      this.#requests.end(request, sessionEnded);
    }
  }

  /** Voids every request, as a restart does. */
  abandon(): void {
    this.#requests.abandon();
  }

  // Identical calls take turns, so that the second finds the first one's request or cached answer.
  async #decideInTurn(review: Review, hold: Hold): Promise<Admission | Waiting> {
    const key = callKey(review.call, this.#options.cosmetic);
    while (this.#deciding.has(key)) {
      await this.#deciding.get(key);
    }

    const { promise, resolve } = Promise.withResolvers<void>();
    this.#deciding.set(key, promise);
    try {
      return await this.#decide(key, review, hold);
    } finally {
      this.#deciding.delete(key);
      resolve();
    }
  }

  async #decide(key: string, judged: Review, hold: Hold): Promise<Admission | Waiting> {
    const known = this.#requests.find(key);
    if (known && known.subject.fingerprint === fingerprint(judged.classification)) {
      return this.#resume(known, judged);
    }

    if (known) {
      this.#requests.end(known, changed);
    }

    const rejectedAt = this.#rejections.get(key);
    if (rejectedAt !== undefined && rejectedAt >= hold.conversation().writtenAt) {
      return this.#conclude(deny(judged, because('refusedBefore')));
    }

    const review = await this.#gate.consult(judged);
    return review.decision === 'ask' ? this.#open(key, review, hold.conversation()) : this.#conclude(review);
  }

  #resume(request: Request<Subject>, review: Review): Admission | Waiting {
    const isApproved = request.state === 'approved';
    const why = because('approved');
    const { verdict } = request.subject;
    const record = this.#gate.recorder.verdict(
      review,
      isApproved ? { ...verdict, decision: 'allow', reason: say(why), why } : verdict,
      { requestId: request.id, isRequired: isApproved },
    );
    return isApproved ? this.#admit(request, review, record) : { request, record, isRepeat: true };
  }

  #open(key: string, review: Review, conversation: Conversation): Admission | Waiting {
    const { call, needs, rulings, advice } = review;
    // An adviser that asks on a phone needs no chat.
    const inChat = needs.filter((need) => need.kind !== 'adviser' || need.advice.link);
    if (inChat.some((need) => !findChat(need, needs, conversation))) {
      return this.#gate.refuse(review, because('unattended'));
    }

    const id = randomUUID();
    const verdict = describeReview(review);
    const record = this.#gate.recorder.verdict(review, verdict, { requestId: id, isRequired: true });
    const subject: Subject = {
      call: toCallInfo(call),
      verdict,
      about: { toolName: call.toolName, command: describeCall(review), rulings, advice },
      fingerprint: fingerprint(review.classification),
      grant: needs.every(({ kind }) => kind === 'person') ? offerGrant(review) : undefined,
      conversation,
    };
    const timeoutMs = 1000 * waitSeconds(needs, this.#gate.settings);
    const request = this.#requests.open({ id, key, subject, requester: call.requester, needs, timeoutMs });
    return { request, record, isRepeat: false };
  }

  async #hold({ request, record, isRepeat }: Waiting, review: Review, hold: Hold): Promise<Admission> {
    const { call } = review;
    const { chat } = request.subject.conversation;
    // A job cannot be woken once its run is over, so it stays alive by repeating its call.
    const isJob = !chat && request.needs.some(({ kind }) => kind === 'group');
    if (isJob && !isRepeat) {
      hold.signal?.addEventListener('abort', () => this.#requests.end(request, jobEnded));
    }

    if (!isRepeat || isJob) {
      await this.#requests.hold(request, { ms: hold.holdMs(), isBrief: chat?.isInTheWay, signal: hold.signal });
    }

    if (
      request.state === 'approved' &&
      request.subject.fingerprint !== fingerprint(this.#gate.classify(call.actions))
    ) {
      this.#requests.end(request, changed);
    }

    // Without a chat, nobody could wake the agent for a late answer.
    if (request.state === 'pending' && !chat && !isJob && !isRepeat) {
      this.#requests.end(request, runWentOn);
    }

    return request.state === 'pending'
      ? this.#gate.stop(call, isJob ? this.#gate.words.keepWaiting() : this.#gate.words.waiting())
      : this.#admit(request, review, record);
  }

  #admit(request: Request<Subject>, review: Review, record?: number): Admission {
    return this.#requests.admit(request)
      ? { decision: 'allow', pass: { ...toPass(review, record), request } }
      : this.#gate.stop(review.call, this.#gate.words.ended(request.ending ?? spent));
  }

  #conclude(review: Review): Admission {
    const reply = this.#gate.conclude(review);
    if (reply.decision === 'deny') {
      return reply;
    }

    return { decision: 'allow', pass: reply.verdict && toPass(review, reply.record) };
  }
}

export function toPass({ call, classification }: Review, record: number | undefined): Pass {
  return { call: toCallInfo(call), record, findings: classification.findings };
}
