import { LRUCache } from 'lru-cache';
import { classifyCommand } from '../../../classify/command.ts';
import type { Classification, ClassifyOptions, Finding } from '../../../classify/types.ts';
import { defineReasons, say } from '../../../model/reason.ts';
import { isIncomplete } from '../../../shell/incomplete.ts';
import type { ToolEvent } from '../types.ts';
import { toInput } from './keys.ts';
import { applyEditing } from './line-editing.ts';
import type { Place, Reading } from './types.ts';

/** How much text may wait for the end of its command. Each new line means reading all of it again. */
const MAX_OPEN_LENGTH = 256 * 1024;

/** How much earlier input is kept for the variables, functions and directory that it set. */
const MAX_HISTORY_LENGTH = 64 * 1024;

/** The start of a guarded name, which completion can finish. */
const cloudName = /\b(?:ali(?:y\w*)?|ossu\w*|openc\w*)\s/;

type Input = { text: string; /** Nothing was left unfinished after it. */ isEnd: boolean };

type Terminal = {
  options: ClassifyOptions;
  /** It has line editing, unlike a pipe. */
  isTerminal: boolean;
  inputs: Input[];
  /** Its history may hold a cloud command, or words that can be made into one. */
  hasCloudHistory: boolean;
};

const because = defineReasons('terminal', {
  edited: {
    en: 'Cursor keys, completion or history may turn this line into a cloud command.',
    zh: '方向键、补全或历史记录可能把这一行变成云命令。',
  },
});

const edited: Finding = {
  operation: {
    cli: 'shell',
    service: '',
    action: '',
    effect: 'unknown',
    reason: say(because('edited')),
    why: because('edited'),
    targets: [],
    warnings: [],
    command: '',
    via: [],
  },
  aliases: [],
  flags: [],
  operands: [],
  uncertain: { service: true, action: true, profile: true, region: true, flags: true },
};

/** Follows what is typed into running processes, since any of them may be a shell and a command can come in pieces. */
export class Terminals {
  readonly #terminals = new LRUCache<string, Terminal>({ max: 1000 });

  open(sessionId: string, start: Pick<Terminal, 'options' | 'isTerminal'>, agentId: string | undefined): void {
    this.#terminals.set(`process ${agentId} ${sessionId}`, { ...start, inputs: [], hasCloudHistory: false });
  }

  read(event: ToolEvent, { run, runtime, agentId }: Place): Reading | undefined {
    const text = toInput(event);
    if (text === undefined) {
      return undefined;
    }

    // The `terminal` tool types into a person's own shell, whose history is not known.
    const key = `${event.toolName} ${agentId} ${String(event.params.sessionId).trim()}`;
    const isShared = event.toolName === 'terminal';
    const terminal = this.#terminals.get(key) ?? {
      options: { ...runtime.classifyOptions, cwd: run.cwd },
      isTerminal: isShared,
      inputs: [],
      hasCloudHistory: isShared,
    };
    this.#terminals.set(key, terminal);
    return readInput(terminal, text);
  }
}

function readInput(terminal: Terminal, text: string): Reading {
  const { inputs, isTerminal, options } = terminal;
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
  let isAboutCloud = false;
  const classify = (): Classification => {
    const whole = classifyCommand(fresh && entered, { ...options, interactive: { history } });
    // Earlier text may have gone to another program, and then cannot hide this line in a comment or a quote.
    const alone = fresh !== entered && isHarmless(whole) ? classifyCommand(fresh, options) : whole;
    const { findings, command, scripts } = isHarmless(alone) ? whole : alone;
    isAboutCloud = findings.length > 0 || cloudName.test(entered);
    const isInDoubt = fresh !== '' && isEdited && (isAboutCloud || terminal.hasCloudHistory);
    return { findings: isInDoubt ? [...findings, edited] : findings, command, scripts };
  };

  return {
    classify,
    runsCommands: true,
    step: fresh && options.cwd ? { toShell: () => entered, cwd: options.cwd, runsCommands: true } : undefined,
    start() {
      const input = { text, isEnd: fresh !== '' && rest === '' && !isIncomplete(entered) };
      terminal.inputs = [...trimHistory(terminal.inputs), input];
      terminal.hasCloudHistory ||= isAboutCloud;
      return ({ status }) => {
        // The process never got this text.
        if (['skipped', 'failed', 'error', 'blocked'].includes(String(status))) {
          terminal.inputs = terminal.inputs.filter((other) => other !== input);
        }
      };
    },
  };
}

function trimHistory(inputs: Input[]): Input[] {
  let length = 0;
  return inputs.slice(
    inputs.findLastIndex(({ text, isEnd }) => (length += text.length) > MAX_HISTORY_LENGTH && isEnd) + 1,
  );
}

function isHarmless({ findings }: Classification): boolean {
  return findings.every(({ operation }) => operation.effect === 'read');
}

function join(inputs: Input[]): string {
  return inputs.map(({ text }) => text).join('');
}
