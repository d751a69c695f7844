// The common part of Go's templates, which Task uses, and Tera, which mise uses: variables, defaults and conditions.
import { checkSize, spend } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { quoteText, unknownFrom } from './recipes.ts';

export type LookUp = (name: string) => string | undefined;

const ACTION = /\{[{%]((?:(?![%}]\})[^]){0,400}?)[%}]\}/;
const MOST_BRANCHES = 6;

/** The texts that a template may give. Where a condition is unknown, each branch is in one of them. */
export function render(template: string, lookUp: LookUp): string[] {
  // A dash inside the braces takes away the space outside them.
  const parts = template.split(ACTION).map((part, index, all) => {
    if (index % 2 === 1) {
      return part.replace(/^-|-$/g, '');
    }
    const trimmed = all[index - 1]?.endsWith('-') ? part.trimStart() : part;
    return all[index + 1]?.startsWith('-') ? trimmed.trimEnd() : trimmed;
  });
  const texts = new Set<string>();
  for (let turn = 0, turns = 1; turn < Math.min(turns, MOST_BRANCHES); turn++) {
    const blocks: Array<{ isOn: boolean; isDone: boolean; guesses: number }> = [];
    const choose = (block: (typeof blocks)[number], condition: string) => {
      const value = block.isDone ? '' : condition === '' ? 'true' : evaluate(condition, lookUp);
      block.isOn = isKnown(value) ? value !== '' : block.guesses++ === turn;
      block.isDone ||= block.isOn;
      turns = Math.max(turns, block.guesses + 1);
    };
    let text = '';
    for (const [index, part] of parts.entries()) {
      spend(2 + blocks.length / 16);
      const [, keyword = '', rest = ''] =
        (index % 2 === 1 && /^\s*(else if|elif|else|if|with|range|for|end\w*)\b(.*)/s.exec(part)) || [];
      if (/^(?:if|with|range|for)$/.test(keyword)) {
        blocks.push({ isOn: false, isDone: false, guesses: 0 });
        choose(blocks.at(-1)!, keyword === 'if' ? rest : '');
      } else if (keyword.startsWith('el') && blocks.length > 0) {
        choose(blocks.at(-1)!, rest.trim());
      } else if (keyword !== '') {
        blocks.pop();
      } else if (blocks.every(({ isOn }) => isOn)) {
        text += index % 2 === 0 ? part : evaluate(part, lookUp);
        checkSize(text.length);
      }
    }
    texts.add(text);
  }
  return [...texts];
}

const TOKEN = /"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`|[=!]=|\||[^\s|(),="']+|[(]/g;

/** A value, and the filters that it is piped through. */
function evaluate(expression: string, lookUp: LookUp): string {
  const tokens = expression.trim().startsWith('/*')
    ? ['""']
    : (expression.replace(/\bdefault\(value ?=/, 'default ').match(TOKEN) ?? []);
  const read = (token: string) =>
    /^["'`]/.test(token) ? token.slice(1, -1).replace(/\\(["\\])/g, '$1') : /^\d+$/.test(token) ? token : lookUp(token);
  const unknown = () => unknownFrom(...tokens.map((token) => read(token) ?? ''));
  let value: string | undefined;
  for (const stage of tokens.includes('(') ? [] : tokens.join('\0').split('\0|\0')) {
    const [first = '', ...rest] = stage.split('\0');
    const isInfix = rest[0] === '==' || rest[0] === '!=';
    const given = (isInfix ? [first, ...rest.slice(1)] : rest).map(read);
    value =
      value === undefined && rest.length === 0
        ? read(first)
        : apply(isInfix ? rest[0]! : first, value === undefined ? given : [...given, value]);
    if (value === undefined) {
      break;
    }
  }
  return value ?? unknown();
}

function apply(name: string, values: Array<string | undefined>): string | undefined {
  const [first, second] = values;
  if (first === undefined || values.includes(undefined) || values.length > 2) {
    return undefined;
  }
  const isSure = values.every((value) => isKnown(value!));
  const truth = (holds: boolean) => (isSure ? (holds ? 'true' : '') : undefined);
  switch (name) {
    case 'default':
      return second || first;
    case 'quote':
    case 'squote':
    case 'shellQuote':
    case 'q':
      return quoteText(first);
    case 'trim':
    case 'toSlash':
      return first.trim();
    case 'eq':
    case '==':
      return truth(first === second);
    case 'ne':
    case '!=':
      return truth(first !== second);
    case 'not':
      return truth(first === '');
    default:
      return undefined;
  }
}
