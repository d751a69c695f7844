// Code in another language may read a key to sign with it. It exposes the key only by printing it.
import type { Context, ShellCall } from '../../context.ts';
import { spendOnText } from '../../limits.ts';
import { recordExposure } from './exposure.ts';
import { hasSecrets, listSecretVariables, secretsIn } from './variables.ts';

const PRINTS =
  /\b(?:p?print(?:f|ln|_r)?|console\.\w+|puts|pp|say|echo|write\w*|var_dump|log(?:ger|ging)\.\w+)\b|^\s*p /;
// All of the environment, as opposed to one variable, a test, its names, or what is handed to a child.
const WHOLE_ENVIRONMENT =
  /(?<!\b(?:in|keys|env) ?[=:(]? ?(?:\{ ?(?:\.\.\.|\*\*))?)(?:\bos\.environ|\bprocess\.env|\bDeno\.env\.toObject|%ENV|\bENV(?:IRON)?(?=\.|\)|$)|\$_ENV|\bgetenv\(\))(?![\w[]|\??\.(?!items|values|copy|each|to_|inspect))|\bfor\b.* in (?:os\.environ|process\.env|ENVIRON)\b(?=[^]*(?:environ|env|ENVIRON)\[)/;
const HARMLESS_USE =
  /\b(?:len|bool|Boolean)\((?:[^()]|\([^()]*\))*\)|!!?[\w.]+|["']\w+["'] (?:not )?in [\w.]+|\bif (?:not )?[\w.]+(?:\([^()]*\))?(?= else|:)|[\w.]+(?:\([^()]*\))?(?: ?\? |\??\.length| is (?:not )?None)/g;
const NAMING =
  /^\s*(?:(?:const|let|var|my) )?\$?(\w+) ?=(?!=) ?(?:dict\()?(?:os\.(?:environ|getenv)|process\.env|\$?ENV|getenv)|\bfor \(?(?:const )?\[?\w+, ?(\w+)\]?/;

/** Records the keys that code prints, itself or through a variable. */
export function checkPrintedSecrets(code: string, call: ShellCall, context: Context): void {
  if (!hasSecrets(context)) {
    return;
  }
  spendOnText(code);
  const held = listSecretVariables(context).map(({ name, value }) => [name, secretsIn([value], context)] as const);
  const everyKey = held.flatMap(([, keys]) => keys);
  const holders = new Map(held);
  const printsResult =
    call.words.some(({ text }) => /^(?:-p|-pe|--print)$/.test(text)) && /^(?:node|bun)/.test(call.program);
  for (const typed of /env/i.test(code) ? code.split(/[\n;]/) : []) {
    const statement = typed.slice(0, 400).replace(HARMLESS_USE, ' ');
    // A variable's name in a message, such as "set KEY first", reads nothing.
    const names = statement.match(/(?<=env(?:iron)?(?:\.get)?[.[({] ?["']?)\w+|(?<![\w"'.])[a-z_]\w*/gi) ?? [];
    const isRead = (name: string) => !held.some(([own]) => own === name) || /env/i.test(statement.replace(name, ''));
    const keys = WHOLE_ENVIRONMENT.test(statement)
      ? everyKey
      : names.filter(isRead).flatMap((name) => holders.get(name) ?? []);
    const [, variable, item] = NAMING.exec(statement) ?? [];
    if (keys.length > 0 && (printsResult || PRINTS.test(statement))) {
      recordExposure(keys, call, context);
    } else if (keys.length > 0 && (variable ?? item)) {
      holders.set((variable ?? item)!, keys);
    }
  }
}
