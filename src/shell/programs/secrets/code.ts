// Code in another language may read a key to sign with it. It exposes the key only by printing it.
import type { Context, ShellCall } from '../../context.ts';
import { spendOnText } from '../../limits.ts';
import { recordExposure } from './exposure.ts';
import { hasSecrets, listSecretVariables, secretsIn } from './variables.ts';

// A statement that is only a value is there to be printed, as by `node -p`.
const PRINTS =
  /\b(?:p?print(?:f|ln|_r)?|console\.\w+|puts|pp|say|echo|write\w*|var_dump|log(?:ger|ging)\.\w+)\b|^\s*p |^(?:JSON\.stringify\()?process\.env[^=]*$/;

const ENVIRONMENT = String.raw`(?:\bos\.environ|\bprocess\.env|\bDeno\.env\.toObject|%ENV|\bENV(?:IRON)?(?=[.)]|$)|\$_ENV|\bgetenv\(\))`;
const WHOLE_ENVIRONMENT = new RegExp(
  [
    String.raw`${ENVIRONMENT}\.(?:items|values|copy|each|to_|inspect)`,
    // Not a loop over its names, the variables of a child, or one variable.
    String.raw`(?<!\b(?:in|keys|env) ?[=:(]? ?(?:\{ ?(?:\.\.\.|\*\*))?)${ENVIRONMENT}(?![\w[.?])`,
    // One variable whose name is itself a variable.
    String.raw`\b(?:environ|env|ENVIRON)\[[a-z]\w*\]`,
  ].join('|'),
);

const VALUE = String.raw`[\w.]+(?:\([^()]*\))?`;
const HARMLESS_USE = new RegExp(
  [
    String.raw`\b(?:len|bool|Boolean)\((?:[^()]|\([^()]*\))*\)`,
    String.raw`!!?${VALUE}|\bif (?:not )?${VALUE}(?= else|:)`,
    String.raw`["']\w+["'] (?:not )?in [\w.]+`,
    String.raw`(?<![\w.])${VALUE}(?: ?\? |\??\.length| is (?:not )?None)`,
  ].join('|'),
  'g',
);

// `key = os.environ[…]`, or the second name of `for name, value in …`.
const NAMING =
  /^\s*(?:(?:const|let|var|my) )?\$?(\w+) ?=(?!=) ?(?:dict\()?(?:os\.(?:environ|getenv)|process\.env|\$?ENV|getenv)|\bfor \(?(?:const )?\[?\w+, ?(\w+)\]?/;
// A variable's name counts where it is looked up, and not in a message such as "set KEY first".
const LOOKED_UP = /(?<=env(?:iron)?(?:\.get)?[.[({] ?["']?)\w+/gi;

/** Records the keys that code prints, itself or through one of its variables. */
export function checkPrintedSecrets(code: string, call: ShellCall, context: Context): void {
  if (!hasSecrets(context) || !/env/i.test(code)) {
    return;
  }
  spendOnText(code);
  const inherited = new Map(listSecretVariables(context).map(({ name, value }) => [name, secretsIn([value], context)]));
  const own = new Map<string, string[]>();
  for (const typed of code.split(/[\n;]/)) {
    const statement = typed.slice(0, 400).replace(HARMLESS_USE, ' ');
    // Of a string, only what it interpolates is code.
    const names = statement.replace(/(["'])(.*?)\1/g, (_, __, text: string) => String(text.match(/\{[^{}]*\}|\$\w+/g)));
    const keys = [
      ...(WHOLE_ENVIRONMENT.test(statement) ? [...inherited.values()].flat() : []),
      ...(statement.match(LOOKED_UP) ?? []).flatMap((name) => inherited.get(name) ?? []),
      ...(names.match(/(?<![\w.])\w+/g) ?? []).flatMap((name) => own.get(name) ?? []),
    ];
    const [, variable, item] = NAMING.exec(statement) ?? [];
    if (keys.length > 0 && PRINTS.test(statement)) {
      recordExposure(keys, call, context);
    } else if (keys.length > 0 && (variable ?? item)) {
      own.set((variable ?? item)!, keys);
    }
  }
}
