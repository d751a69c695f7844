import { readFileSync, statSync } from 'node:fs';

/** What a file gave. No error leaves here, because a parser's message would quote the keys around the fault. */
export type Parsed<Content> = Content | 'missing' | 'unreadable';

const maximumBytes = 8 * 1024 * 1024;
const maximumKept = 32;

/** Makes a reader for one kind of file, which parses a file again only after it has changed. */
export function createFileReader<Content extends object>(
  parse: (text: string) => Content,
): (path: string) => Parsed<Content> {
  const kept = new Map<string, { version: string; content: Content }>();
  return (path) => {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) {
        return 'missing';
      }

      const version = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
      if (kept.get(path)?.version !== version) {
        const text = readText(path);
        if (text === undefined) {
          return 'unreadable';
        }

        if (kept.size >= maximumKept) {
          kept.clear();
        }

        kept.set(path, { version, content: parse(text) });
      }

      return kept.get(path)!.content;
    } catch {
      return 'unreadable';
    }
  };
}

/** The text of a regular file of at most 8 MiB. A pipe or a device would stall the gate. */
export function readText(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maximumBytes ? new TextDecoder().decode(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}
