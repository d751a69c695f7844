import type { Context, PlainCall, ShellCall } from '../../context.ts';
import { resolvePaths } from '../../state/folders.ts';
import { holeText } from '../../values/holes.ts';
import { literal, textsOf, type Value } from '../../values/value.ts';
import { printOutput } from '../output.ts';
import { listPaths, type Resolve } from '../text/listings.ts';
import { feed, fill } from './feed.ts';

export function runFind(call: ShellCall, context: Context): undefined {
  for (const words of readFind(call, (name) => resolvePaths(name, context))) {
    feed(words, call, context);
  }
  printOutput(call, context);
}

/** The commands that `find` or `fd` runs on what it finds. */
export function readFind({ program, words }: PlainCall, resolve: Resolve): Value[][] {
  const action = program === 'fd' ? /^(?:-[xX]|--exec(?:-batch)?)$/ : /^-(?:exec|ok)(?:dir)?$/;
  const search = (end: number) => foundFile({ program, words: words.slice(0, end) }, resolve);
  const deletes = words.findIndex(({ text }) => text === '-delete');
  const commands = deletes === -1 ? [] : [[literal('rm'), search(deletes)]];
  for (let start = 0; start < words.length; start++) {
    const end = action.test(words[start]!.text) ? findEnd(words, start + 1) : start;
    if (end > start + 1) {
      const found = { ...search(start), splits: words[end]?.text !== ';' };
      const command = words
        .slice(start + 1, end)
        .map((word) => (word.text === '{}' ? found : fill(word, /\{\}/g, found)));
      commands.push(program === 'fd' && !command.includes(found) ? [...command, found] : command);
    }
    start = end;
  }
  return commands;
}

function findEnd(words: readonly Value[], start: number): number {
  const endsAt = (index: number) =>
    words[index]!.text === ';' || (words[index]!.text === '+' && words[index - 1]!.text === '{}');
  let end = start;
  while (end < words.length && !endsAt(end)) {
    end++;
  }
  return end;
}

/** A path under the first folder searched, which ends like the name searched for. */
function foundFile(call: PlainCall, resolve: Resolve): Value {
  const { words } = call;
  const pattern = words[words.findIndex(({ text }) => text === '-name') + 1 || words.length]?.text ?? '*';
  const isSimple = /^[\w.*?-]*$/.test(pattern) && !words.some(({ text }) => /^(?:-o|-or|!|-not)$/.test(text));
  const [first = '', second = ''] = textsOf(words);
  const hasOneRoot = /^[^-(!]/.test(first) && /^[-(!]|^$/.test(second);
  const root = hasOneRoot ? `${first.replace(/\/$/, '')}/` : '';
  const hole = holeText({ typed: '{}', origin: 'opaque', paths: listPaths(call, resolve) });
  const name = pattern.startsWith('*') ? pattern.slice(1) : `/${pattern}`;
  return literal(root + hole + (isSimple ? name.replace(/[*?]/g, hole) : ''));
}
