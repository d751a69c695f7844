// From what the interpreter recorded to what the analysis says.
import type { Findings } from './findings.ts';
import { isSameEnvironment } from './state/environment.ts';
import { uniteSupplies } from './state/supplies.ts';
import type { Analysis, Invocation } from './types.ts';
import { mergeSpans } from './values/marks.ts';
import { findMention, isGuarded } from './values/mentions.ts';

/** Turns doubts into blind spots if the command invokes or builds a guarded name. */
export function settleDoubts({ doubts, blindSpots, invocations, assignments, links }: Findings): void {
  if (doubts.length === 0) {
    return;
  }
  const program =
    invocations.find((invocation) => isGuarded(invocation.program))?.program ??
    findFirstMention([...links, ...assignments.map(({ value }) => value.text)]);
  for (const doubt of program === undefined ? [] : doubts) {
    blindSpots.push({ ...doubt, program });
  }
}

function findFirstMention(texts: readonly string[]): string | undefined {
  for (const text of new Set(texts)) {
    const mention = findMention(text);
    if (mention) {
      return mention.program;
    }
  }
  return undefined;
}

export function toAnalysis(findings: Findings): Analysis {
  const { invocations, assignments, exports, redirections, exposures, blindSpots, files } = findings;
  const scripts = [];
  const fileTexts = [];
  for (const [path, file] of files) {
    if (file) {
      // Only a call that is held needs it, and the first digest costs a hook as much as all the rest.
      scripts.push({
        path,
        get digest() {
          return file.digest();
        },
      });
      fileTexts.push(file.text);
    }
  }
  return {
    invocations: invocations.some(({ repeated }) => repeated) ? withoutRepeats(invocations) : invocations,
    assignments,
    exports,
    redirections,
    exposures,
    blindSpots: [...new Map(blindSpots.map((spot) => [JSON.stringify(spot), spot])).values()],
    scripts,
    fileTexts,
  };
}

function withoutRepeats(invocations: Invocation[]): Invocation[] {
  const seen = new Map<string, Invocation>();
  return invocations.filter((invocation) => {
    if (!invocation.repeated) {
      return true;
    }
    const { program, source, cwd, via, env, input, inputFile, arguments: words } = invocation;
    let key = `${source.file}:${source.line}:${source.column}\0${cwd}\0${via.join()}\0${words.length}\0${inputFile}\0${program}`;
    for (const { text, value, splits, items, paths } of input ? [...words, input] : words) {
      key += `\0${value === undefined ? `?${splits}${items?.join()}${paths?.join()}` : '='}${text}`;
    }
    const first = seen.get(key);
    if (!first || !isSameEnvironment(first.env, env)) {
      seen.set(key, invocation);
      return true;
    }
    for (const [index, word] of first.arguments.entries()) {
      word.spans = mergeSpans([...word.spans, ...words[index]!.spans]);
    }
    uniteSupplies(first, invocation);
    return false;
  });
}
