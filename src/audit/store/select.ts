import { fitIdentifier } from '../record/fit.ts';
import type { Filters } from '../types.ts';
import { normaliseName } from './columns.ts';

export type Query = { sql: string; values: Array<string | number> };

/** A query for the sequence numbers of the verdicts that match. It reads nothing but one index. */
export function selectVerdicts(filters: Filters & { before?: number }): Query {
  const { before, since, until, decision, effect, operation, agentId, sessionKey } = filters;
  const pattern = operation && toLikePattern(operation);
  const conditions = [
    ['sequence < ?', before],
    ['time >= ?', since],
    ['time < ?', until],
    ['decision = ?', decision],
    ['instr(effects, ?)', effect],
    ['agent = ?', agentId && fitIdentifier(agentId)],
    ['session = ?', sessionKey && fitIdentifier(sessionKey)],
    // The first test is quick. The second keeps a `*` from reaching from one operation into the next.
    [String.raw`operations LIKE ? ESCAPE '\'`, pattern],
    [String.raw`EXISTS (SELECT 1 FROM json_each(operations) WHERE value LIKE ? ESCAPE '\')`, pattern],
  ].filter((condition): condition is [string, string | number] => condition[1] !== undefined);

  const where = conditions.map(([condition]) => ` AND ${condition}`).join('');
  return {
    sql: `SELECT sequence FROM records INDEXED BY verdicts WHERE kind = 'verdict'${where}`,
    values: conditions.map(([, value]) => value),
  };
}

function toLikePattern(operation: string): string {
  return `%${normaliseName(operation.trim()).replaceAll('%', '\\%').replaceAll('*', '%')}%`;
}
