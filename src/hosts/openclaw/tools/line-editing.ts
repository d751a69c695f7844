/** What a shell receives of the text typed at it. */
type Typed = {
  /** The lines that have been entered. */
  entered: string;
  /** The line still being typed. */
  rest: string;
  /** Cursor keys, completion or history may have made an entered line something else. */
  isEdited: boolean;
};

const BACKSPACE = '\u007F';
const CONTROL_C = '\u0003';
const CONTROL_O = '\u000F';
const CONTROL_U = '\u0015';

/** `!!`, `!word`, `^old^new` and `fc`, which run something from the history. */
const recallsHistory = /![!\w$?^*-]|^\^|^\s*fc\b/;

/** Through a pipe, text arrives as it is. A terminal acts on erasing keys, and on others in ways that cannot be followed. */
export function applyEditing(input: string, isTerminal: boolean): Typed {
  const lines: string[] = [];
  let line: string[] = [];
  let isLineEdited = false;
  let isEdited = false;
  for (const character of input.replaceAll(/\r\n?/g, '\n')) {
    if (character === '\n' || (isTerminal && character === CONTROL_O)) {
      const text = line.join('');
      lines.push(`${text}\n`);
      isEdited ||= isLineEdited || (isTerminal && recallsHistory.test(text));
      [line, isLineEdited] = [[], false];
    } else if (!isTerminal || (character >= ' ' && character !== BACKSPACE)) {
      line.push(character);
    } else if (character === BACKSPACE || character === '\b') {
      line.pop();
    } else if (character === CONTROL_C || (character === CONTROL_U && !isLineEdited)) {
      [line, isLineEdited] = [[], false];
    } else {
      line.push(...(character === '\t' ? ' ' : ''));
      isLineEdited = true;
    }
  }

  return { entered: lines.join(''), rest: line.join(''), isEdited };
}
