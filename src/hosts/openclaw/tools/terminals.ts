import { LRUCache } from 'lru-cache';
import type { ShellAction } from '../../../model/action.ts';
import { isIncomplete } from '../../../shell/incomplete.ts';
import type { ToolEvent } from '../types.ts';
import { toInput } from './keys.ts';
import { applyEditing } from './line-editing.ts';
import type { Reading, Turn } from './types.ts';

/** How much text may wait for the end of its command. Each new line means reading all of it again. */
const MAX_OPEN_LENGTH = 256 * 1024;

/** How much earlier input is kept for the variables, functions and directory that it set. */
const MAX_HISTORY_LENGTH = 64 * 1024;

type Input = { text: string; /** Nothing was left unfinished after it. */ isEnd: boolean };

type Terminal = {
  /** Where the process was started. */
  shell: Omit<ShellAction, 'command'>;
  /** It has line editing, unlike a pipe. */
  isTerminal: boolean;
  inputs: Input[];
  /** Its history may hold a cloud command, or words that can be made into one. */
  hasCloudHistory: boolean;
};

/** Follows what is typed into running processes, since any of them may be a shell and a command can come in pieces. */
export class Terminals {
  readonly #terminals = new LRUCache<string, Terminal>({ max: 1000 });

  open(sessionId: string, start: Pick<Terminal, 'shell' | 'isTerminal'>, agentId: string | undefined): void {
    this.#terminals.set(`process ${agentId} ${sessionId}`, { ...start, inputs: [], hasCloudHistory: false });
  }

  read(event: ToolEvent, { run, agentId }: Turn): Reading | undefined {
    const text = toInput(event);
    if (text === undefined) {
      return undefined;
    }

    // The `terminal` tool types into a person's own shell, whose history is not known.
    const key = `${event.toolName} ${agentId} ${String(event.params.sessionId).trim()}`;
    const isShared = event.toolName === 'terminal';
    const terminal = this.#terminals.get(key) ?? {
      shell: { kind: 'shell', cwd: run.cwd },
      isTerminal: isShared,
      inputs: [],
      hasCloudHistory: isShared,
    };
    this.#terminals.set(key, terminal);
    return readInput(terminal, text);
  }
}

function readInput(terminal: Terminal, text: string): Reading {
  const { inputs, isTerminal, shell } = terminal;
  const openFrom = inputs.findLastIndex(({ isEnd }) => isEnd) + 1;
  const open = join(inputs.slice(openFrom)) + text;
  if (open.length > MAX_OPEN_LENGTH) {
    throw new Error(
      `Expected at most ${MAX_OPEN_LENGTH} characters of one command to be typed into a process, but got ${open.length}.`,
    );
  }

  const fresh = applyEditing(text, isTerminal).entered;
  const { entered, rest, isEdited } = applyEditing(open, isTerminal);
  const history = fresh && applyEditing(join(inputs.slice(0, openFrom)), isTerminal).entered;
  const interactive = { history, latest: fresh, isEdited, mayRecallCalls: terminal.hasCloudHistory };

  return {
    actions: [fresh ? { ...shell, command: entered, interactive } : { ...shell, command: '' }],
    start(hasOperations) {
      const input = { text, isEnd: fresh !== '' && rest === '' && !isIncomplete(entered) };
      terminal.inputs = [...trimHistory(terminal.inputs), input];
      terminal.hasCloudHistory ||= hasOperations;
      return ({ status }) => {
        // The process never got this text.
        if (['skipped', 'failed', 'error', 'blocked'].includes(String(status))) {
          terminal.inputs = terminal.inputs.filter((other) => other !== input);
        }
      };
    },
  };
}

// The oldest commands go first, and each goes whole.
function trimHistory(inputs: Input[]): Input[] {
  let length = 0;
  const lastDropped = inputs.findLastIndex(({ text, isEnd }) => {
    length += text.length;
    return length > MAX_HISTORY_LENGTH && isEnd;
  });
  return inputs.slice(lastDropped + 1);
}

function join(inputs: Input[]): string {
  return inputs.map(({ text }) => text).join('');
}
