import { existsSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';

/** What a file gave. No error leaves here, because a parser's message would quote the keys around the fault. */
export type Parsed<Content> = Content | 'missing' | 'unreadable';

export type FileReader<Content> = (path: string) => Parsed<Content>;

/** What `\w` is in a pattern for a file's name, which may be in any language. It goes inside brackets. */
export const LETTER = String.raw`\w\x80-\uffff`;

const maximumBytes = 8 * 1024 * 1024;
const maximumKept = 32;

/** Makes a reader for one kind of file, which parses a file again only after it has changed. */
export function createFileReader<Content extends object>(parse: (text: string) => Content): FileReader<Content> {
  const kept = new Map<string, { stats: Stats; content: Content }>();
  return (path) => {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) {
        return 'missing';
      }

      const last = kept.get(path);
      if (last && isUnchanged(stats, last.stats)) {
        return last.content;
      }

      const text = readText(path);
      if (text === undefined) {
        return 'unreadable';
      }

      if (kept.size >= maximumKept) {
        kept.clear();
      }

      const content = parse(text);
      kept.set(path, { stats, content });
      return content;
    } catch {
      return 'unreadable';
    }
  };
}

function isUnchanged(now: Stats, then: Stats): boolean {
  return now.ino === then.ino && now.size === then.size && now.mtimeMs === then.mtimeMs && now.ctimeMs === then.ctimeMs;
}

/** The text of a regular file of at most 8 MiB. A pipe or a device would stall the gate. */
export function readText(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= maximumBytes ? new TextDecoder().decode(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** The names in a folder, if it is one and may be read. */
export function readFolder(path: string): string[] | undefined {
  try {
    // An error takes several times as long as this look.
    return existsSync(`${path}/`) ? readdirSync(path) : undefined;
  } catch {
    return undefined;
  }
}
