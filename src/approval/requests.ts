import type { Answerer } from '../audit/types.ts';
import type { Reason } from '../model/reason.ts';
import { createCode } from './code.ts';
import { countMissing, findObjection } from './count.ts';
import { because } from './reasons.ts';
import type { Answer, Ending, Need, Objection, Request } from './types.ts';

/** How long an approval waits for the agent to come back with its call. */
export const APPROVAL_LIFETIME_MS = 10 * 60_000;

type Listeners<Subject> = {
  /** Starts asking for one need, until `signal` aborts. Resolves once the question is out. A rejection fails the request. */
  ask(request: Request<Subject>, need: Need, signal: AbortSignal): Promise<void>;
  /** Hears each approval and ending before it takes effect. If it throws on an approval, the request fails instead. */
  record(request: Request<Subject>, ending?: Ending): void;
  /** Hears of an approval or ending afterwards. `isHeld` says that a held call is there to take it. */
  announce(request: Request<Subject>, isHeld: boolean): void;
};

type Opening<Subject> = Pick<Request<Subject>, 'id' | 'key' | 'subject' | 'requester' | 'needs'> & {
  timeoutMs: number;
};

type Live<Subject> = {
  request: Request<Subject>;
  asking: Map<Need, AbortController>;
  /** Settles when every first question is out. */
  asked?: Promise<unknown>;
  timer?: NodeJS.Timeout;
  /** Lets go of the call that is held for this request. */
  release?: () => void;
};

/**
 * The one state machine for every kind of approval:
 *
 *     pending -> approved <-> admitted
 *        \__________\______-> ended
 *
 * Only `admit` lets a call run. It succeeds once for each approval, unless the host never started that run.
 */
export class Requests<Subject> {
  readonly #live = new Map<string, Live<Subject>>();
  readonly #listeners: Listeners<Subject>;

  constructor(listeners: Listeners<Subject>) {
    this.#listeners = listeners;
  }

  /** The pending or approved request for a call. */
  find(key: string): Request<Subject> | undefined {
    return this.#live.get(key)?.request;
  }

  list(): Array<Request<Subject>> {
    return Array.from(this.#live.values(), ({ request }) => request);
  }

  open({ timeoutMs, needs, ...names }: Opening<Subject>): Request<Subject> {
    if (this.#live.has(names.key)) {
      throw new Error('Expected one live request for a call, but a second was opened.');
    }

    const openedAt = Date.now();
    const request: Request<Subject> = {
      ...names,
      code: createCode((code) => this.list().some((other) => other.code === code)),
      openedAt,
      expiresAt: openedAt + timeoutMs,
      state: 'pending',
      needs: [...needs],
      waitingFor: [...needs],
      approvers: [],
      agreed: [],
    };
    const live: Live<Subject> = { request, asking: new Map() };
    this.#live.set(request.key, live);
    const seconds = Math.round(timeoutMs / 1000);
    this.#expireIn(live, timeoutMs, () => because(request.approvers.length > 0 ? 'tooFew' : 'timedOut', { seconds }));
    live.asked = Promise.all(needs.map((need) => this.#ask(live, need)));
    return request;
  }

  /** Counts a person's answer, or says why it does not count. One refusal ends the request. */
  answer(request: Request<Subject>, answer: Answer): Objection | undefined {
    const objection = findObjection(request, answer);
    if (objection) {
      return objection;
    }

    const { via, person, sharedSignIn } = answer;
    if (answer.isYes) {
      if (person) {
        request.agreed.push(person);
      }

      const isMet = (need: Need) =>
        need.kind === 'person' || (need.kind === 'group' && countMissing(request, need) < 1);
      this.meet(request, request.waitingFor.filter(isMet), { via, person, sharedSignIn });
    } else {
      request.approvers.push({ via, person, sharedSignIn, refused: true });
      this.end(request, { outcome: 'rejected', reason: because('denied', { who: person ?? sharedSignIn ?? via }) });
    }

    return undefined;
  }

  /** Takes a yes, which meets these needs. */
  meet(request: Request<Subject>, needs: readonly Need[], answerer?: Answerer): void {
    const live = this.#find(request);
    if (!live || request.state !== 'pending') {
      return;
    }

    if (answerer) {
      request.approvers.push(answerer);
    }

    request.waitingFor = request.waitingFor.filter((need) => !needs.includes(need));
    for (const need of needs) {
      live.asking.get(need)?.abort('approved');
    }

    if (request.waitingFor.length === 0) {
      this.#approve(live);
    }
  }

  /** Puts a person in the place of an adviser that gave no answer. Nobody is asked twice about one call. */
  handOver(request: Request<Subject>, need: Need): void {
    const live = this.#find(request);
    if (live && request.state === 'pending' && request.needs.every(({ kind }) => kind === 'adviser')) {
      const person: Need = { kind: 'person' };
      request.needs.push(person);
      request.waitingFor.push(person);
      void this.#ask(live, person);
    }

    this.meet(request, [need]);
  }

  /**
   * Waits until the request stops being pending, or `ms` pass. With `isBrief` it waits only until the questions are out.
   * An abort cancels the request: the person pressed stop.
   */
  async hold(
    request: Request<Subject>,
    options: { ms: number; isBrief?: boolean; signal?: AbortSignal },
  ): Promise<void> {
    const { ms, isBrief, signal } = options;
    const live = this.#find(request);
    if (!live || live.release || request.state !== 'pending') {
      return;
    }

    const { promise, resolve } = Promise.withResolvers<void>();
    const cancel = (): void => this.end(request, { outcome: 'cancelled', reason: because('stopped') });
    const release = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      if (live.release === release) {
        live.release = undefined;
      }

      resolve();
    };

    const timer = setTimeout(release, Math.max(ms, 0));
    live.release = release;
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) {
      cancel();
    } else if (isBrief) {
      void live.asked?.then(release);
    }

    await promise;
  }

  /** Spends an approval on one run. */
  admit(request: Request<Subject>): boolean {
    const live = this.#find(request);
    if (!live || request.state !== 'approved') {
      return false;
    }

    this.#remove(live);
    request.state = 'admitted';
    return true;
  }

  /** Restores an approval whose run the host skipped. A newer request for the same call takes precedence. */
  giveBack(request: Request<Subject>): boolean {
    if (request.state !== 'admitted' || this.#live.has(request.key)) {
      return false;
    }

    const live = { request, asking: new Map() };
    this.#live.set(request.key, live);
    this.#awaitCall(live);
    return true;
  }

  end(request: Request<Subject>, ending: Ending): void {
    const live = this.#find(request);
    if (!live) {
      return;
    }

    this.#close(live, ending);
    try {
      this.#listeners.record(request, ending);
    } catch {
      // The call stays stopped whether or not its ending could be recorded.
    }

    this.#announce(live);
  }

  /** Drops every request without a record, as a crash would, so that the next start reports both cases the same way. */
  abandon(): void {
    for (const live of this.#live.values()) {
      this.#close(live, { outcome: 'restarted', reason: because('restarted') });
      live.release?.();
    }
  }

  async #ask(live: Live<Subject>, need: Need): Promise<void> {
    const asking = new AbortController();
    live.asking.set(need, asking);
    try {
      await this.#listeners.ask(live.request, need, asking.signal);
    } catch (error) {
      if (!asking.signal.aborted) {
        this.end(live.request, { outcome: 'failed', reason: because('unasked', { cause: (error as Error).message }) });
      }
    }
  }

  #approve(live: Live<Subject>): void {
    try {
      this.#listeners.record(live.request);
    } catch (error) {
      this.end(live.request, { outcome: 'failed', reason: because('unrecorded', { cause: (error as Error).message }) });
      return;
    }

    this.#awaitCall(live);
    this.#announce(live);
  }

  #awaitCall(live: Live<Subject>): void {
    live.request.state = 'approved';
    this.#expireIn(live, APPROVAL_LIFETIME_MS, () => because('unused'));
  }

  #announce({ request, release }: Live<Subject>): void {
    release?.();
    this.#listeners.announce(request, release !== undefined);
  }

  #expireIn(live: Live<Subject>, ms: number, explain: () => Reason): void {
    clearTimeout(live.timer);
    live.timer = setTimeout(() => this.end(live.request, { outcome: 'expired', reason: explain() }), ms).unref();
  }

  #close(live: Live<Subject>, ending: Ending): void {
    live.request.state = 'ended';
    live.request.ending = ending;
    this.#remove(live);
  }

  #remove({ request, timer, asking }: Live<Subject>): void {
    clearTimeout(timer);
    this.#live.delete(request.key);
    asking.forEach((controller) => controller.abort());
  }

  #find(request: Request<Subject>): Live<Subject> | undefined {
    const live = this.#live.get(request.key);
    return live?.request === request ? live : undefined;
  }
}
