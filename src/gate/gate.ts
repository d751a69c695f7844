import { consultAll } from '../advisers/consult.ts';
import type { Adviser, Memory } from '../advisers/types.ts';
import type { AuditLog, CallInfo, ResultEvent } from '../audit/types.ts';
import { classify } from '../classify/action.ts';
import type { Classification, ClassifyOptions, Finding } from '../classify/types.ts';
import type { Action } from '../model/action.ts';
import type { Note } from '../model/note.ts';
import { both, type Language, mapValues, type Reason } from '../model/reason.ts';
import { createPolicy, type Policy } from '../policy/policy.ts';
import { type AgentWords, agentWords } from '../prompt/agent.ts';
import { describePolicy } from '../prompt/policy.ts';
import { redactText } from '../redact/text.ts';
import type { Settings } from '../settings/schema.ts';
import { toQuestion } from './question.ts';
import { because } from './reasons.ts';
import { Recorder } from './recorder.ts';
import { deny, describeReview, isRead, observe, startReview, weigh, withdraw } from './review.ts';
import type { Call, Denial, Reply, Review, Warn } from './types.ts';

const NOTE_LIFETIME_MS = 86_400_000;

type GateOptions = {
  settings: Settings;
  /** What is wrong with the real settings, when `settings` are only the defaults. All that needs them is then denied. */
  settingsError?: string;
  classifyOptions: ClassifyOptions;
  advisers: readonly Adviser[];
  /** Without it nothing is recorded, which suits only a call that will not run. */
  log?: AuditLog;
  /** Keeps what providers note of a call's output, such as a plan, for the prompt of a later call. */
  memory?: Memory;
  warn: Warn;
  /** The language of the messages for the agent. */
  language?: Language;
};

/**
 * The whole way from a tool call to "run it", "ask" or "stop, and here is why". It knows no host and waits for nobody.
 * A host takes the stages in a row: `judge`, `consult`, then `conclude` or a wait. Whatever they throw goes to `failClosed`.
 */
export class Gate {
  readonly settings: Settings;
  readonly recorder: Recorder;
  readonly words: AgentWords;
  readonly classifyOptions: ClassifyOptions;
  readonly #options: GateOptions;
  readonly #policy: Policy;

  constructor(options: GateOptions) {
    this.settings = options.settings;
    this.recorder = new Recorder(options.log, options.warn);
    this.words = agentWords(options.language ?? 'en');
    this.classifyOptions = {
      ...options.classifyOptions,
      findNote: (key) => options.memory?.get(`note ${key}`) as Note | undefined,
    };
    this.#options = options;
    this.#policy = createPolicy(options.settings);
  }

  classify(actions: readonly Action[]): Classification {
    const parts = actions.map((action) => classify(action, this.classifyOptions));
    return parts.length === 1 ? parts[0]! : joinClassifications(parts);
  }

  /** What local policy says. Nothing is sent or recorded. */
  judge(call: Call, classification = this.classify(call.actions)): Review {
    const { settings, settingsError } = this.#options;
    // The host's own reads keep working, as `doctor` is how the fault is found.
    const isOwnRead = ({ operation: { cli, effect } }: Finding): boolean =>
      effect === 'read' && (cli === call.host || cli === 'cloud-hitl');
    if (settingsError && !classification.findings.every(isOwnRead)) {
      throw new Error(settingsError);
    }

    const review = startReview(call, classification, this.#policy.judge(classification, { agentId: call.agentId }));
    return settings.mode === 'observe' ? observe(review) : review;
  }

  /** Whether there is anything to ask or record. Most tool calls have nothing to do with a cloud. */
  isOfInterest(review: Review): boolean {
    const { enabled, audit } = this.settings;
    return enabled && (review.rulings.length > 0 || audit.scope === 'all' || this.#listAdvisers(review).length > 0);
  }

  /** Hears the advisers, and works out which approvals the call needs. Follow it with `conclude`, or with a wait. */
  async consult(review: Review): Promise<Review> {
    if (review.decision === 'deny' || !this.isOfInterest(review)) {
      return review;
    }

    const consulting = new AbortController();
    const advice = await consultAll(this.#listAdvisers(review), toQuestion(review), consulting.signal);
    const weighed = weigh(review, advice, this.settings);
    if (weighed.decision === 'deny') {
      consulting.abort();
    }

    return weighed;
  }

  /** Records a call that will not wait here, and says what the host is to do. It throws if a change cannot be recorded. */
  conclude(review: Review): Reply {
    if (!this.isOfInterest(review)) {
      return { decision: 'allow' };
    }

    const decision = review.isObserved ? 'allow' : review.decision;
    if (decision === 'ask' && review.needs.some(({ kind }) => kind !== 'person')) {
      return this.refuse(review, because('beyondHost'));
    }

    const verdict = describeReview(review);
    const isRequired = decision !== 'deny' && !review.isObserved && !isRead(review);
    const record = this.recorder.verdict(review, verdict, { isRequired });
    if (decision !== 'deny') {
      return { decision, verdict, record };
    }

    const text = needsOnlySplit(review) ? this.words.split(verdict.why!) : this.words.denied(verdict.why!);
    return { ...this.stop(review.call, text), verdict };
  }

  /** Denies a call whose approval nobody can give, for this reason. */
  refuse(review: Review, obstacle: Reason): Denial {
    withdraw(review);
    const denied = deny(review, both(describeReview(review).why!, obstacle));
    const verdict = describeReview(denied);
    this.recorder.verdict(denied, verdict, { isRequired: false });
    return { ...this.stop(review.call, this.words.unattended(denied.reason!)), verdict };
  }

  /** A denial with these words for the agent, and its policy after them. */
  stop({ agentId }: CallInfo, text: string): Denial {
    return { decision: 'deny', message: `${text}\n\n${describePolicy(this.settings, agentId)}` };
  }

  /** Hears how a call ended. `adviceId` is the id under which advisers know it, if that was an earlier call's. */
  finish(call: CallInfo, result: Omit<ResultEvent, 'kind'>, adviceId = call.toolCallId): void {
    this.recorder.result(call, result);
    const { status, exitCode, durationMs } = result;
    if (status !== 'skipped') {
      const report = { sessionKey: call.sessionKey, toolCallId: adviceId, status, exitCode, durationMs };
      this.#options.advisers.forEach((adviser) => adviser.report(report));
    }
  }

  /** Lets the providers note what they want from the output of a call that has run. */
  takeNotes(findings: readonly Finding[], output: string): void {
    for (const { key, details } of findings.flatMap(({ note }) => note?.(output) ?? [])) {
      const note: Note = { key, time: Date.now(), details: details.map((detail) => mapValues(detail, redactText)) };
      this.#options.memory?.set(`note ${key}`, note, NOTE_LIFETIME_MS);
    }
  }

  // An adviser may hold a call or ask a person about it, which observe mode promises not to do.
  #listAdvisers({ call: { toolName, host }, rulings }: Review): readonly Adviser[] {
    const advisers = this.settings.mode === 'observe' ? [] : this.#options.advisers;
    return advisers.filter((adviser) => adviser.wants({ toolName, host, rulings }));
  }
}

/** The reply to a call that could not be checked. `doctorCommand` finds the fault, as a person types it in this host. */
export function failClosed(
  error: unknown,
  options: { warn: Warn; language?: Language; doctorCommand?: string },
): Denial {
  const { warn, language = 'en', doctorCommand = 'cloud-hitl doctor' } = options;
  const cause = redactText(error instanceof Error ? error.message : String(error));
  warn(`A call was blocked. ${cause}`);
  return { decision: 'deny', message: agentWords(language).broken(cause, doctorCommand) };
}

// A call that only has to be split in two must not be told never to try again.
function needsOnlySplit({ reason, rulings }: Review): boolean {
  return !reason && rulings.every(({ decision, basis }) => decision !== 'deny' || basis === 'split');
}

function joinClassifications(parts: Classification[]): Classification {
  return {
    findings: parts.flatMap(({ findings }) => findings),
    scripts: parts.flatMap(({ scripts }) => scripts),
    get command() {
      return [...new Set(parts.map(({ command }) => command).filter(Boolean))].join('\n');
    },
  };
}
