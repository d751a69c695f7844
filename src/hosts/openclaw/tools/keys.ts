import type { ToolEvent } from '../types.ts';

const ESCAPE = '\u001B';

const namedKeys = new Map([
  ['enter', '\r'],
  ['return', '\r'],
  ['kpenter', '\r'],
  ['space', ' '],
  ['tab', '\t'],
  ['bspace', '\u007F'],
  ['backspace', '\u007F'],
]);

const editingKey =
  /^(?:esc(?:ape)?|up|down|left|right|home|end|page(?:up|down)|pg(?:up|dn)|[pn]page|insert|ic|del(?:ete)?|dc|btab|f\d\d?|kp.)$/i;

/** The characters that a `process` or `terminal` call sends, or nothing for an action that sends none. */
export function toInput({ toolName, params }: ToolEvent): string | undefined {
  const { action, data = '', text = '', literal = '', hex, keys, eof } = params;
  switch (toolName === 'terminal' && action === 'input' ? 'write' : action) {
    case 'write': {
      // A shell runs its last line when its input closes.
      return `${data}${eof ? '\n' : ''}`;
    }

    case 'paste': {
      return String(text);
    }

    case 'submit': {
      return '\r';
    }

    case 'send-keys': {
      const bytes = toList(hex).filter((byte) => /^(?:0x)?[\da-f]{1,2}$/i.test(byte));
      return `${literal}${Buffer.from(bytes.map((byte) => Number.parseInt(byte, 16)))}${toList(keys).map(toCharacters).join('')}`;
    }

    default: {
      return undefined;
    }
  }
}

function toList(value: unknown): string[] {
  return [value ?? []].flat().map((item) => String(item).trim());
}

// Any key that moves the cursor or recalls history becomes a bare escape: all that matters is that one was pressed.
function toCharacters(key: string): string {
  const [, modifiers = '', base = ''] = /^((?:[cms]-(?=.))*)(.*)$/is.exec(key.replace(/^\^(?=.$)/, 'C-')) ?? [];
  const named = namedKeys.get(base.toLowerCase()) ?? (editingKey.test(base) ? ESCAPE : undefined);
  const prefix = /m/i.test(modifiers) ? ESCAPE : '';
  if (named !== undefined || base.length !== 1) {
    return prefix + (named ?? base);
  }

  if (/c/i.test(modifiers)) {
    return prefix + (base === '?' ? '\u007F' : String.fromCodePoint(base.toUpperCase().codePointAt(0)! % 32));
  }

  return prefix + (/s/i.test(modifiers) ? base.toUpperCase() : base);
}
