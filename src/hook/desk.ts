import { userInfo } from 'node:os';
import { because as inApproval } from '../approval/reasons.ts';
import type { Ending } from '../approval/types.ts';
import { openAuditLog } from '../audit/log.ts';
import type { Answerer } from '../audit/types.ts';
import type { Recorder } from '../gate/recorder.ts';
import { createGate, type HookGate } from './gate.ts';
import { because } from './reasons.ts';
import { type KeptRequest, RequestFiles } from './requests.ts';
import type { Hook, Setup } from './types.ts';

/** All that a hook needs to record a call and to keep its request. Close `gate.recorder` afterwards. */
export type Tools = HookGate & { desk: Desk };

// Longer than any hook runs, so that a request whose process was killed soon makes room for a new one.
const BUSY_MS = 90_000;

export function openTools(hook: Hook, setup: Setup): Tools {
  const { settings, dataDirectory, env, warn } = setup;
  const parts = createGate(hook, setup, openAuditLog({ ...settings.audit, directory: dataDirectory, env, warn }));
  return { ...parts, desk: new Desk(dataDirectory, parts.gate.recorder, settings.confirmationTimeoutSeconds) };
}

/** Takes requests from state to state, and records each answer before it has any effect. */
export class Desk {
  readonly files: RequestFiles;
  readonly #recorder: Recorder;
  readonly #timeoutMs: number;

  constructor(dataDirectory: string, recorder: Recorder, timeoutSeconds: number) {
    this.files = new RequestFiles(dataDirectory);
    this.#recorder = recorder;
    this.#timeoutMs = 1000 * timeoutSeconds;
  }

  /** The requests that are still open. Any that have expired are closed on the way. */
  list(): KeptRequest[] {
    return this.files.list().filter((kept) => !this.closeIfExpired(kept));
  }

  closeIfExpired(kept: KeptRequest): boolean {
    const isExpired = kept.expiresAt <= Date.now();
    if (isExpired) {
      this.end(kept, { outcome: 'expired', reason: isGranted(kept) ? inApproval('unused') : because('unanswered') });
    }

    return isExpired;
  }

  /** Keeps every other process away from it. Gives nothing when one was quicker. */
  take(kept: KeptRequest): KeptRequest | undefined {
    return kept.state === 'busy' ? undefined : this.files.change(kept, 'busy', Date.now() + BUSY_MS);
  }

  /** The answer of the person at this machine. The agent then has the whole timeout to repeat its call. */
  answer(kept: KeptRequest, isYes: boolean): boolean {
    const taken = this.closeIfExpired(kept) ? undefined : this.take(kept);
    if (!taken) {
      return false;
    }

    try {
      if (!isYes) {
        this.#record(kept, [{ ...atTerminal(), refused: true }], rejection());
      } else if (kept.waits.length === 0) {
        this.#record(kept, [atTerminal()]);
      }
    } catch (error) {
      this.files.change(taken, kept.state, kept.expiresAt);
      throw error;
    }

    return this.files.change(taken, isYes ? 'approved' : 'denied', Date.now() + this.#timeoutMs) !== undefined;
  }

  /** Uses the approval up, which only one process can do. `others` are those who have agreed elsewhere. */
  spend(kept: KeptRequest, others: Answerer[]): boolean {
    const isOurs = this.files.remove(kept);
    if (isOurs && others.length > 0) {
      this.#record(kept, [...(kept.needsPerson && kept.waits.length > 0 ? [atTerminal()] : []), ...others]);
    }

    return isOurs;
  }

  end(kept: KeptRequest, ending: Ending, approvers: Answerer[] = []): void {
    if (this.files.remove(kept) && kept.state !== 'denied') {
      this.#record(kept, approvers, ending);
    }
  }

  #record({ id, call }: KeptRequest, approvers: Answerer[], ending?: Ending): void {
    this.#recorder.approval(call, { id, approvers }, ending);
  }
}

export function rejection(): Ending {
  return { outcome: 'rejected', reason: because('denied') };
}

/** Nobody is left to answer it. */
export function isGranted({ state, waits }: KeptRequest): boolean {
  return state === 'approved' && waits.length === 0;
}

function atTerminal(): Answerer {
  try {
    return { via: 'terminal', person: `terminal:${userInfo().username}` };
  } catch {
    // A container may run under an id that has no name.
    return { via: 'terminal' };
  }
}
