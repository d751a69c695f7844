import { type Assessment, because } from '../../grammar/reasons.ts';
import { unknownStretch } from '../../grammar/words.ts';
import { bq } from './grammars.ts';

// Each kind of text also ends at the end of the input, so that one which is left open is passed over only once.
const textOrComment =
  /'''(?:\\.|[^\\])*?(?:'''|$)|"""(?:\\.|[^\\])*?(?:"""|$)|(["'`])(?:\\.|(?!\1)[^\\])*\1?|(?:--|#)[^\n\r]*|\/\*.*?(?:\*\/|$)/gs;
const deletes = /\b(?:delete|drop|truncate|overwrite|or\s+replace)\b/i;
const maximumLength = 1024 * 1024;

/** What a BigQuery script does. An unknown stretch inside quotes counts as a name or a value. */
export function assessSql(script: string): Assessment {
  // BigQuery refuses a longer one.
  const code = script.length > maximumLength ? unknownStretch : script.replaceAll(textOrComment, ' ');
  const statements = code.split(';').filter((statement) => statement.trim() !== '');
  const isKnown = !code.includes(unknownStretch) && statements.length > 0;
  if (isKnown && statements.every(isQuery)) {
    return { effect: 'read', reason: bq.because('selects') };
  }

  if (deletes.test(code)) {
    return { effect: 'destructive', reason: because('destructive') };
  }

  return isKnown
    ? { effect: 'write', reason: bq.because('runs-sql') }
    : { effect: 'unknown', reason: bq.because('unknown-sql') };
}

function isQuery(statement: string): boolean {
  return /^[\s(]*(?:select|with|from)\b/i.test(statement) && !/\|>\s*(?:insert|create|export)/i.test(statement);
}
