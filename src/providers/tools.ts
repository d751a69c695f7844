import { isRecord } from '../model/record.ts';
import { quoteWords } from '../text/quote.ts';

/** A call of an MCP server's tool. `server` is the name that the user gave it. */
export type ToolUse = { server: string; tool: string; input: Record<string, unknown> };

/** What a tool does: commands of a guarded CLI, or else an operation that only its name describes. */
export type ToolMeaning = { commands: string[] } | { cli: string; name: string[]; input: Record<string, unknown> };

/** One cloud's MCP servers. */
export type ToolReader = {
  /** Matches a word in the names that people give those servers. */
  servers: RegExp;
  /** Tool names that give such a server away, whatever it is called. */
  tools?: RegExp;
  /** Nothing means that the tool does not touch the cloud. */
  read(use: ToolUse): ToolMeaning | undefined;
};

/** The command that these words make. Those that are not text are left out. */
export function asCommand(...words: unknown[]): ToolMeaning {
  return { commands: [quoteWords(words.flat().filter((word) => typeof word === 'string'))] };
}

/** A tool's parameters as a CLI's flags. Each is one word, so that no value can pass for a flag. */
export function toFlags(input: unknown, rename = (name: string): string => name): string[] {
  return Object.entries(isRecord(input) ? input : {})
    .filter(([name, value]) => value !== undefined && value !== null && /^\w[\w.-]*$/.test(name))
    .map(([name, value]) => `--${rename(name)}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
}
