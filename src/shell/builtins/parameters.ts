import type { Context, ShellCall, Status } from '../context.ts';
import { spendOnList } from '../limits.ts';
import { printVariables } from '../programs/secrets/exposure.ts';
import { ABSENT, cellOf, joinBindings, toBinding } from '../state/cells.ts';
import { EXPORT_ALL, POSITIONAL } from '../state/keys.ts';
import { readVariable, setArguments } from '../state/variables.ts';
import { isKnown } from '../values/holes.ts';
import { anyNumberOf } from '../values/widen.ts';

export function set(call: ShellCall, context: Context): Status {
  const { words } = call;
  if (words.length === 0) {
    printVariables(call, [], context);
  }
  for (let index = 0; index < words.length; index++) {
    const { text } = words[index]!;
    if (text === '--' || (text === '-' && index + 1 < words.length) || !/^[-+]/.test(text)) {
      const before = context.store.get(POSITIONAL);
      setArguments(words.slice(text[0] === '-' ? index + 1 : index), context);
      // An unknown first word could be an option.
      if (!isKnown(text.slice(0, 1))) {
        context.store.set(POSITIONAL, joinBindings(before, context.store.get(POSITIONAL)));
      }
      break;
    }
    const option = text.endsWith('o') ? words[++index]?.text : undefined;
    if (text.includes('a') || option === 'allexport') {
      context.store.set(EXPORT_ALL, text[0] === '-' ? [cellOf([])] : ABSENT);
    }
    context.session.keepsFiles ||= text.includes('C') || option === 'noclobber';
    context.session.unusual ||= text.includes('k') || option === 'keyword' || option === 'posix';
  }
  return true;
}

export function shift({ words }: ShellCall, context: Context): Status {
  const text = words[0]?.text ?? '1';
  const count = /^\d+$/.test(text) ? Number(text) : undefined;
  const cells = readVariable(POSITIONAL, context).map(({ items }) => {
    spendOnList(items);
    const vague = items.findIndex((item) => item.splits);
    const isSure = count !== undefined && (vague === -1 || vague >= count);
    const rest = isSure
      ? items.slice(count > items.length ? 0 : count)
      : items.length === 0
        ? items
        : [anyNumberOf(items)];
    return { items: rest, attributes: '', process: context.process };
  });
  context.store.set(POSITIONAL, toBinding(cells));
  return undefined;
}

export function setShellOptions({ words }: ShellCall, { session }: Context): undefined {
  session.hasGlobstar ||= words.some(({ text }) => text === 'globstar');
  session.unusual ||= words.some(({ text }) => !isKnown(text) || /nocasematch|lastpipe|localvar|extdebug/.test(text));
}
