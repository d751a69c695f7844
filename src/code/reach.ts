// Loading a parser takes longer than most verdicts, and most scripts plainly have nothing to do with a cloud.
import { GAP } from './gaps.ts';
import type { Sdk } from './types.ts';

const SIGNS = new RegExp(
  [
    // It starts programs.
    String.raw`subprocess|child_process|pexpect|plumbum|shelljs|execa|spawn|popen|system\b|\bexec(?!ut)|getoutput|\b(?:sh|invoke|fabric|paramiko|ssh2|zx|Bun|Deno)\b|worker_threads|\$\x60`,
    // It loads code that its imports do not name.
    String.raw`\beval\b|\bFunction\b|\bvm\b|importlib|__import__|runpy|getattr\( *os|sys\.path|addsitedir|\b(?:require|import) *\((?!['"][\w@/:.-]+['"]\))|createRequire`,
    // It names a hidden file, unlike an ending that is only compared or given to a temporary file.
    String.raw`['"\x60/](?<!ends[wW]ith\(.|File\([^()]{0,80}suffix=.)\.[a-z](?:[\w.-]{2,40}['"\x60/]|\w?/)`,
    String.raw`expanduser|\bhome(?:dir)?\(|HOME`,
    // It calls something whose name is not in ASCII, which Python may fold to any of the above.
    String.raw`[^ -~\s][\w.]*\(`,
  ].join('|'),
);

/** Whether a source might start a program, load code that it does not name, or open a hidden file. */
export function mayReachOut(text: string): boolean {
  return SIGNS.test(text);
}

/** The SDK that a source text seems to load. */
export function findSdk(text: string, sdks: readonly Sdk[]): Sdk | undefined {
  const joined = text.replaceAll(/\bfrom +([\w.]+) +import[\s(]+/g, '$1.');
  return sdks.find(({ modules }) => modules.test(joined));
}

/** The cloud whose management API a text has the address of. */
export function findApiHost(text: string, sdks: readonly Sdk[]): Sdk | undefined {
  for (const { index } of text.matchAll(/\.(?:com|net)\b/gi)) {
    const start = HOST_START.exec(text.slice(Math.max(0, index - 100), index))![0];
    const address = start + HOST_END.exec(text.slice(index, index + 200))![0];
    const found = sdks.find(({ hosts }) => hosts?.test(address.toLowerCase()));
    if (found) {
      return found;
    }
  }
  return undefined;
}

const HOST_START = new RegExp(String.raw`(?<![\w.${GAP}-])[\w.${GAP}-]*$`);
const HOST_END = /^[\w.-]*(?:[:/][^\s'"?]*)?/;
