/** What a shell receives of the text typed at it. */
export type Typed = {
  /** The lines that have been entered. */
  entered: string;
  /** The line still being typed. */
  rest: string;
  /** Cursor keys, completion or history may have made an entered line something else. */
  isEdited: boolean;
};

/** Through a pipe, text arrives as it is. A terminal acts on erasing keys, and on others in ways that cannot be followed. */
export function applyEditing(input: string, isTerminal: boolean): Typed {
  const lines: string[] = [];
  let line: string[] = [];
  let isLineEdited = false;
  let isEdited = false;
  for (const character of input.replaceAll(/\r\n?/g, '\n')) {
    if (character === '\n' || (isTerminal && character === '\u000F')) {
      const text = line.join('');
      lines.push(`${text}\n`);
      isEdited ||= isLineEdited || (isTerminal && /![!\w$?^*-]|^\^|^\s*fc\b/.test(text));
      [line, isLineEdited] = [[], false];
    } else if (!isTerminal || (character >= ' ' && character !== '\u007F')) {
      line.push(character);
    } else if (character === '\u007F' || character === '\b') {
      line.pop();
    } else if (character === '\u0003' || (character === '\u0015' && !isLineEdited)) {
      [line, isLineEdited] = [[], false];
    } else {
      line.push(...(character === '\t' ? ' ' : ''));
      isLineEdited = true;
    }
  }

  return { entered: lines.join(''), rest: line.join(''), isEdited };
}
