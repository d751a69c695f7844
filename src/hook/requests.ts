import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import type { CallInfo } from '../audit/types.ts';
import type { Verdict } from '../model/operation.ts';
import type { Wording } from '../model/reason.ts';

/** A call that waits between two hooks. Every text in it is redacted. */
export type RequestFile = {
  id: string;
  code: string;
  /** Names the exact call, and what it relied on when the person was asked. */
  key: string;
  fingerprint: string;
  call: CallInfo;
  cwd?: string;
  verdict: Verdict;
  /** The command, or the parameters of a tool that runs none. */
  command: string;
  /** Somebody at this machine must approve it. */
  needsPerson: boolean;
  /** The advisers that are asking somebody elsewhere. */
  waits: Array<{ adviser: string; title: Wording; link?: string; handle: unknown }>;
};

/** `approved` says only that nobody at this machine has yet to answer. A `busy` one is in some process's hands. */
export type State = 'waiting' | 'approved' | 'denied' | 'busy';

/** A request as it was found on disk. */
export type KeptRequest = RequestFile & { state: State; expiresAt: number };

/**
 * The open requests, which any number of processes share. Each is a file in a folder that is named for its call, with
 * its state in its name. Every change is therefore one rename, which only one of several processes can win.
 */
export class RequestFiles {
  readonly #folder: string;

  constructor(dataDirectory: string) {
    this.#folder = path.join(dataDirectory, 'hook', 'requests');
  }

  get isEmpty(): boolean {
    return this.#listKeys().length === 0;
  }

  list(): KeptRequest[] {
    return this.#listKeys().flatMap((key) => this.find(key) ?? []);
  }

  find(key: string): KeptRequest | undefined {
    const folder = path.join(this.#folder, key);
    const [name] = unlessGone(() => readdirSync(folder)) ?? [];
    if (name === undefined) {
      return undefined;
    }

    const text = unlessGone(() => readFileSync(path.join(folder, name), 'utf8'));
    const [, state, expiresAt] = name.split('.');
    return text === undefined ? this.find(key) : { ...JSON.parse(text), state, expiresAt: Number(expiresAt) };
  }

  /** Gives nothing when its call has a request already. */
  add(request: RequestFile, state: State, expiresAt: number): KeptRequest | undefined {
    const kept = { ...request, state, expiresAt };
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const draft = mkdtempSync(path.join(this.#folder, '.'));
    try {
      writeFileSync(path.join(draft, nameOf(kept)), JSON.stringify(request), { mode: 0o600, flush: true });
      return unlessGone(() => (renameSync(draft, path.join(this.#folder, request.key)), kept), ['ENOTEMPTY', 'EEXIST']);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }

  /** Gives nothing when another process has changed it first. */
  change(kept: KeptRequest, state: State, expiresAt: number): KeptRequest | undefined {
    const changed = { ...kept, state, expiresAt };
    return unlessGone(() => (renameSync(this.#locate(kept), this.#locate(changed)), changed));
  }

  /** Whether this process is the one that removed it. */
  remove(kept: KeptRequest): boolean {
    const spent = path.join(this.#folder, `.${kept.id}`);
    const isOurs = unlessGone(() => (renameSync(this.#locate(kept), spent), true)) ?? false;
    rmSync(spent, { force: true });
    unlessGone(() => rmdirSync(path.join(this.#folder, kept.key)), ['ENOENT', 'ENOTEMPTY', 'EEXIST']);
    return isOurs;
  }

  #listKeys(): string[] {
    return existsSync(this.#folder) ? readdirSync(this.#folder).filter((name) => !name.startsWith('.')) : [];
  }

  #locate(kept: KeptRequest): string {
    return path.join(this.#folder, kept.key, nameOf(kept));
  }
}

function nameOf({ id, state, expiresAt }: KeptRequest): string {
  return `${id}.${state}.${Math.round(expiresAt)}`;
}

function unlessGone<Result>(work: () => Result, codes = ['ENOENT']): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code!)) {
      return undefined;
    }

    throw error;
  }
}
