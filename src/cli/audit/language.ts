import { FilterError } from '../../audit/error.ts';
import { Fault } from '../../model/fault.ts';
import { type Language, say } from '../../model/reason.ts';
import { UsageError } from '../usage.ts';

/** Runs a command, and puts the audit trail's errors in the reader's language. */
export async function inLanguage(language: Language, run: () => Promise<number>): Promise<number> {
  try {
    return await run();
  } catch (error) {
    const Kind = error instanceof FilterError ? UsageError : Error;
    throw error instanceof Fault ? new Kind(say(error.why, language)) : error;
  }
}
