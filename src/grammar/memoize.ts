const maximumLength = 100;
const maximumEntries = 2048;
// A full table is kept for a while, so that a flood of names that never recur does not pay for storing each.
const missesBeforeClearing = 16 * maximumEntries;

/** Remembers what a pure function says of each name, such as an action's or a flag's. Answers must not be changed. */
export function memoize<Answer extends {}>(compute: (name: string) => Answer): (name: string) => Answer {
  const answers = new Map<string, Answer>();
  let misses = 0;
  const learn = (name: string) => {
    if (answers.size >= maximumEntries) {
      if (++misses % missesBeforeClearing !== 0) {
        return compute(name);
      }

      answers.clear();
    }

    // V8 keeps the whole of a text alive for any slice of it, and a name is a slice of a command.
    const copy = JSON.parse(JSON.stringify(name)) as string;
    const answer = compute(copy);
    answers.set(copy, answer);
    return answer;
  };

  return (name) => (name.length > maximumLength ? compute(name) : (answers.get(name) ?? learn(name)));
}
