import path from 'node:path';
import type { Action } from '../../model/action.ts';
import type { Verdict } from '../../model/operation.ts';
import { isRecord } from '../../model/record.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';

export type CheckAction = (action: Action, agentId: string) => Verdict | Promise<Verdict>;

type Defaults = { cwd: string; agentId: string };

const maximumLineLength = 16 * 1024 * 1024;

/** Answers each input line with one output line. The lines that arrive together are answered in one write. */
export async function answerLines(
  check: CheckAction,
  defaults: Defaults,
  { readInput, stdout }: CliContext,
): Promise<void> {
  for await (const lines of readLines(readInput())) {
    let output = '';
    for (const line of lines) {
      let result: Verdict;
      try {
        const answer = check(...parseLine(line, defaults));
        result = answer instanceof Promise ? await answer : answer;
      } catch (error) {
        result = refuse((error as Error).message);
      }

      output += `${escapeInvisible(JSON.stringify(result))}\n`;
    }

    stdout.write(output);
    if (stdout.closed) {
      return;
    }
  }
}

// `readline` would also break at U+2028, which JSON allows in a string, and would keep a line of any length.
async function* readLines(input: AsyncIterable<Buffer | string>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of input) {
    const lines = (typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true })).split('\n');
    lines[0] = unfinished.length > maximumLineLength ? unfinished : unfinished + lines[0];
    unfinished = lines.pop()!;
    yield lines;
  }

  unfinished += decoder.decode();
  if (unfinished !== '') {
    yield [unfinished];
  }
}

function parseLine(line: string, defaults: Defaults): Parameters<CheckAction> {
  if (line.length > maximumLineLength) {
    throw new Error(`The line is longer than the limit of ${maximumLineLength} characters.`);
  }

  const request = parseJson(line);
  if (!isRecord(request) || typeof (request.command ?? request.tool) !== 'string') {
    throw new Error('Expected an object with "command" or "tool" as a string.');
  }

  const cwd = request.cwd ?? undefined;
  const agentId = request.agent ?? defaults.agentId;
  if ((cwd !== undefined && typeof cwd !== 'string') || typeof agentId !== 'string') {
    throw new Error('Expected "cwd" and "agent" as strings.');
  }

  const { command, tool, input } = request;
  const folder = cwd === undefined ? defaults.cwd : path.resolve(defaults.cwd, cwd);
  return [
    typeof command === 'string'
      ? { kind: 'shell', command, cwd: folder }
      : { kind: 'tool', name: tool as string, input, cwd: folder },
    agentId,
  ];
}

// The parser's own message quotes the line, which may hold a secret.
function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Error(line.trim() === '' ? 'The line is empty.' : 'The line is not valid JSON.');
  }
}

function refuse(error: string): Verdict & { error: string } {
  return { decision: 'deny', reason: 'The line could not be checked.', command: '', operations: [], error };
}
