import type { Answerer, RecordedCall } from '../../audit/types.ts';
import type { Operation } from '../../model/operation.ts';
import { explain } from '../../model/reason.ts';
import { listScope } from '../../model/scope.ts';
// oxlint-disable-next-line import/no-unassigned-import
import './all-reasons.ts';
import type { CallWords } from './words.ts';

// Plain-text pieces of a call, shared by the command line and the page. Callers escape them.

export function describeScope(operation: Operation, words: CallWords): string {
  return listScope(operation)
    .map(([key, value]) => `${words.scope[key].toLowerCase()} ${value ?? words.unresolved}`)
    .join(words.pause);
}

/** What there is to say of a call besides its command and operations. A label may come several times. */
export function listFacts(call: RecordedCall, words: CallWords): Array<[label: string, text: string]> {
  const { requester, verdict, advice, approvals, result, shortened } = call;
  const facts: Array<[string, Array<string | undefined>]> = [
    [words.reason, [explain(verdict, words.language)]],
    [words.requester, [requester]],
    [words.adviser, advice.map((each) => describeAdvice(each, words))],
    [words.approval, approvals.map((each) => describeApproval(each, words))],
    [words.result, [describeResult(call, words)]],
    [words.requestId, [result?.cloudRequestIds?.join(' ')]],
    [words.note, [shortened && words.leftOut(shortened.operationsLeftOut)]],
  ];
  return facts.flatMap(([label, texts]) =>
    texts.flatMap((text): Array<[string, string]> => (text ? [[label, text]] : [])),
  );
}

/** As in `approved by feishu:ou_1, denied by feishu:ou_2`. `hasVia` adds what each answer came through. */
export function describeAnswers(approvers: Answerer[], words: CallWords, hasVia = false): string {
  const name = (isRefusal: boolean) =>
    approvers
      .filter(({ refused = false }) => refused === isRefusal)
      .map((each) => (hasVia && each.person ? words.through(each.person, each.via) : nameAnswerer(each, words)))
      .join(words.comma);
  const [agreed, refused] = [name(false), name(true)];
  return [agreed && words.approvedBy(agreed), refused && words.deniedBy(refused)].filter(Boolean).join(words.pause);
}

export function nameAnswerer({ via, person, sharedSignIn }: Answerer, words: CallWords): string {
  return person ?? (sharedSignIn ? words.sharedSignIn(sharedSignIn) : words.unnamed(via));
}

/** An approval that lapsed unused has a second record, which may name its approvers again. */
export function listAnswerers({ approvals }: RecordedCall): Answerer[] {
  return approvals.findLast(({ approvers }) => approvers.length > 0)?.approvers ?? [];
}

export function describeDuration(milliseconds: number, { units }: CallWords): string {
  if (milliseconds < 1000) {
    return `${Math.round(milliseconds)} ${units.ms}`;
  }

  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60
    ? `${(milliseconds / 1000).toFixed(1)} ${units.s}`
    : `${Math.floor(seconds / 60)} ${units.min} ${seconds % 60} ${units.s}`;
}

function describeApproval(
  { outcome, approvers, reason = '', why }: RecordedCall['approvals'][number],
  words: CallWords,
): string {
  const answers = describeAnswers(approvers, words, true);
  const isSaid = outcome === 'approved' ? answers !== '' : approvers.some(({ refused }) => refused);
  const text = [answers, !isSaid && words.endings[outcome]].filter(Boolean).join(words.pause);
  const cause = explain({ reason, why }, words.language);
  // "It was denied by…" would only say the same again.
  const isEcho = isSaid && why?.code === 'approval.denied';
  return [text, !isEcho && cause].filter(Boolean).join(words.colon);
}

function describeAdvice(
  { adviser, answer, reason = '', why }: RecordedCall['advice'][number],
  words: CallWords,
): string {
  const text = words.aside(adviser, words.answers[answer] ?? answer);
  return [text, explain({ reason, why }, words.language)].filter(Boolean).join(words.colon);
}

function describeResult({ run, result }: RecordedCall, words: CallWords): string {
  const { exitCode, durationMs } = result ?? {};
  // Any other duration is only how long the host took to answer.
  const hasEnded = run === 'succeeded' || run === 'failed';
  const parts = [
    run && words.runs[run],
    typeof exitCode === 'number' && words.exitCode(exitCode),
    hasEnded && typeof durationMs === 'number' && describeDuration(durationMs, words),
  ];
  return parts.filter(Boolean).join(words.pause);
}
