import { toReason } from '../model/fault.ts';
import { type Language, type Reason, say } from '../model/reason.ts';
import type { Installation } from '../settings/paths.ts';

/** One thing that `doctor` has tried. A text that comes from another process is in words already. */
export type Check<Text = Reason | string> = {
  name: Text;
  status: 'ok' | 'warn' | 'fail';
  detail: Text;
  /** What to do about a warning or a failure. */
  fix?: Text;
};

/** Calls a method of the host that the command runs inside. */
export type CallHost = (method: string, parameters: object) => Promise<unknown>;

export type DoctorOptions = Installation & { cwd: string; language: Language; callHost?: CallHost };

/** A check that passes with what `work` says, and fails with what it throws. */
export async function attempt(
  name: Check['name'],
  fix: Check['fix'],
  work: () => Check['detail'] | Promise<Check['detail']>,
): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await work() };
  } catch (error) {
    return { name, status: 'fail', detail: toReason(error), fix };
  }
}

export function toWords({ name, status, detail, fix }: Check, language: Language): Check<string> {
  const put = (text: Reason | string) => (typeof text === 'string' ? text : say(text, language));
  return { name: put(name), status, detail: put(detail), fix: fix && put(fix) };
}
