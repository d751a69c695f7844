import { raise } from '../../grammar/draft.ts';
import { unknownAction } from '../../grammar/reasons.ts';
import { isRecord } from '../../model/record.ts';
import type { ToolUse } from '../../providers/tools.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { parseJson5 } from '../../text/formats.ts';
import type { Survey } from '../survey.ts';
import { draftTool, type ToolDrafts } from './drafts.ts';

const choosesOperation = /command$|^(?:args|kind|resourceType|service|api|(?:api_)?operation)$/i;
const valued =
  /^--(?:args|config|cwd|description|env|header|http-url|log-level|mcp|name|oauth-timeout|output|persist|root|save-images|server|sse|stdio|stdio-arg|timeout|tool)$/;

/** The operations of the tool that `mcporter call` uses, since skills reach MCP servers through that CLI. */
export function draftBridged(invocation: Invocation, survey: Survey): ToolDrafts | undefined {
  const { program, arguments: words, via, source } = invocation;
  const use = isBridge(program) ? readUse(words) : undefined;
  if (!use) {
    return undefined;
  }

  const tool = draftTool(use, [...via, 'mcporter', `mcp__${use.server}__${use.tool}`], survey);
  const isExact = words.every(({ value }) => value !== undefined);
  // These choose the operation, and `@` reads a value from a file.
  const choosing = [
    use.tool,
    ...Object.entries(use.input).flatMap(([key, value]) => (choosesOperation.test(key) ? value : [])),
  ];
  const isHidden = choosing.some((value) => typeof value === 'string' && /^@|^\S*[$`…]/.test(value));
  for (const [draft, site] of tool.drafts) {
    site.source = source;
    draft.uncertain.flags ||= !isExact;
    if (isHidden) {
      draft.uncertain.action = true;
      raise(draft, 'unknown', unknownAction.reason);
    }
  }

  return tool;
}

export function isBridge(program: string): boolean {
  return program === 'mcporter' || program.startsWith('mcporter@');
}

function readUse(words: readonly Word[]): ToolUse | undefined {
  const options = new Map<string, string>();
  const operands: string[] = [];
  const texts = words.flatMap(({ text }) => (/^--[\w-]+=/.test(text) ? text.split(/=(.*)/s, 2) : text));
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index]!;
    if (valued.test(text)) {
      options.set(text.slice(2), texts[++index] ?? '');
    } else if (
      /^--\w/.test(text) &&
      !/^(?:-|$)|^\w+[=:]/.test(texts[index + 1] ?? '') &&
      operands.some((operand) => operand !== 'call')
    ) {
      operands.push(`${text.slice(2).replaceAll('-', '_')}=${texts[++index]}`);
    } else if (!text.startsWith('-')) {
      operands.push(text);
    }
  }

  // A first word with a dot in it stands for `call`.
  const [first = '', ...rest] = operands;
  if (first !== 'call' && !first.includes('.')) {
    return undefined;
  }

  const given = first === 'call' ? rest : operands;
  const names = given.filter((text) => !isParameter(text));
  const [, selector = '', inside] = /^([^(]*)(?:\((.*)\))?\s*$/s.exec(names.slice(0, 2).join('.')) ?? [];
  const input: Record<string, unknown> = {
    ...(parseObject(options.get('args') ?? '{}') ?? { args: '…' }),
    ...(parseObject(`{${inside ?? ''}}`) ?? { args: '…' }),
  };
  for (const [, key, value] of given.filter(isParameter).map((text) => /^([\w-]+)(?::?=|:)\s*(.*)$/s.exec(text)!)) {
    input[key!] = /^[[{]/.test(value!) ? (parseObject(`{value: ${value}}`)?.value ?? value) : value;
  }

  const address =
    ['server', 'mcp', 'stdio', 'http-url', 'sse'].map((name) => options.get(name)).find(Boolean) ?? input.server;
  const dot = selector.lastIndexOf('.');
  const tool = options.get('tool') ?? input.tool ?? (dot === -1 && !address ? '' : selector.slice(dot + 1));
  const server = address ?? (dot === -1 ? selector : selector.slice(0, dot));
  return { server: String(server), tool: String(tool), input };
}

function isParameter(text: string): boolean {
  return /^[\w-]+[=:](?!\/\/)/.test(text);
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = parseJson5(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
