import { nested, spend } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { STRING } from './justfile.ts';
import { oneText, quoteText, unknownFrom } from './recipes.ts';

export type JustScope = {
  variable(name: string): string;
  environment(name: string): string | undefined;
  output(command: string): string;
  /** The values of functions without arguments, such as `justfile_directory()`. */
  folders: Readonly<Record<string, string>>;
};

const TOKEN = new RegExp(String.raw`\x60{3}[^]*?\x60{3}|'''[^]*?'''|"""[^]*?"""|${STRING}|#.*|[=!][=~]|[\w-]+|\S`, 'g');

/** The values of the expressions in a text, which stand side by side as a dependency's arguments do. */
export function evaluateJust(text: string, scope: JustScope): string[] {
  const tokens = text.match(TOKEN) ?? [];
  const rest = tokens.filter((token) => token[0] !== '#').toReversed();
  const take = (token: string) => rest.at(-1) === token && Boolean(rest.pop());

  const readList = (end = ''): string[] => {
    const values: string[] = [];
    while (rest.length > 0 && !take(end)) {
      values.push(readSum());
      take(',');
    }
    return values;
  };
  const readSum = (): string => {
    let value = rest.at(-1) === '/' ? '' : nested(readValue);
    while (rest.at(-1) === '+' || rest.at(-1) === '/') {
      value += (rest.pop() === '/' ? '/' : '') + nested(readValue);
    }
    return value;
  };
  const readBlock = () => (take('{') ? readList('}').join('') : readValue());
  const readValue = (): string => {
    spend(2);
    const token = rest.pop() ?? '';
    const content = token.replace(/^(`{3}|'{3}|"{3}|["'`])([^]*)\1$/, '$2');
    if (token === 'if') {
      return readCondition();
    }
    if (content !== token && token[0] === '`') {
      return scope.output(content);
    }
    if (content !== token) {
      return token[0] === '"' ? content.replace(/\\(["\\])/g, '$1') : content;
    }
    if (token === '(') {
      return readList(')').join('');
    }
    return take('(') ? callFunction(token, readList(')'), scope) : scope.variable(token);
  };
  const readCondition = (): string => {
    const [left, operator, right, first] = [readSum(), rest.pop(), readSum(), readBlock()];
    const second = take('else') ? readBlock() : '';
    if (!isKnown(left + right) || operator?.[1] !== '=') {
      return oneText([first, second]);
    }
    return (left === right) === (operator === '==') ? first : second;
  };
  return readList();
}

function callFunction(name: string, values: string[], scope: JustScope): string {
  const [first = '', second] = values;
  if (name.startsWith('env')) {
    return scope.environment(first) ?? second ?? unknownFrom();
  }
  if (name === 'shell') {
    return scope.output(first);
  }
  if (name === 'quote') {
    return quoteText(first);
  }
  return Object.hasOwn(scope.folders, name) ? scope.folders[name]! : unknownFrom(...values);
}
