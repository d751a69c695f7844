/** The candidate that a person most likely meant to type, if any is close. */
export function findNearest(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.slice(0, 64).toLowerCase();
  const [best] = candidates
    .map((candidate) => ({ candidate, distance: measure(word, candidate.toLowerCase()) }))
    .toSorted((first, second) => first.distance - second.distance);
  return best !== undefined && best.distance <= Math.min(2, best.candidate.length - 1) ? best.candidate : undefined;
}

// Edit distance, except that a shortened or lengthened name (`timeout`, `agentId`) counts as close.
function measure(word: string, candidate: string): number {
  let row = Array.from({ length: candidate.length + 1 }, (_, column) => column);
  for (const [index, letter] of [...word].entries()) {
    const next = [index + 1];
    for (let column = 0; column < candidate.length; column++) {
      next.push(Math.min(row[column]! + Number(letter !== candidate[column]), row[column + 1]! + 1, next[column]! + 1));
    }

    row = next;
  }

  const overlaps = word.length > 2 && (candidate.includes(word) || word.includes(candidate));
  return Math.min(row.at(-1)!, overlaps ? 2 : Infinity);
}
