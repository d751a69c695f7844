import type { Advice, Adviser, Question } from './types.ts';

/** Asks the advisers side by side. The first refusal ends the wait, with the advice that has come so far. */
export function consultAll(advisers: readonly Adviser[], question: Question, signal: AbortSignal): Promise<Advice[]> {
  const { promise, resolve, reject } = Promise.withResolvers<Advice[]>();
  const gathered: Advice[] = [];
  const consultations = advisers.map(async (adviser) => {
    const advice = await adviser.consult(question, signal);
    gathered.push(...advice);
    if (advice.some(isRefusal)) {
      resolve([...gathered]);
    }
  });
  Promise.all(consultations).then(() => resolve(gathered), reject);
  return promise;
}

export function isRefusal(advice: Advice): boolean {
  return advice.answer === 'deny' || (advice.answer === 'failed' && advice.fallback === 'deny');
}
