const assignment = /^(?:export\s+)?[\w.-]+\s*=\s*(?:"(.*)"|'(.*)'|(\S.*?))?(?:\s#.*)?$/;
// These give nothing away, and a count is what a person most needs to see.
const trivial = /^(?:true|false|\d{1,3}|-{1,2}[a-z][a-z-]*|)$/i;

/** The values in a file of settings such as `.env`, or in one that holds a single word. A script or document has none. */
export function listFileValues(text: string): string[] {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
  if (lines.length === 1 && /^[^\s={[]+=*$/.test(lines[0]!)) {
    return lines.filter((line) => !trivial.test(line));
  }

  // A few other lines, such as `set -a` or the rest of a long value, do not make it a script.
  const settings = text.startsWith('#!')
    ? []
    : lines.flatMap((line) => [assignment.exec(line)].filter((match) => match !== null));
  const values = settings.map((match) => (match[1] ?? match[2] ?? match[3] ?? '').trim());
  return settings.length * 3 > lines.length * 2 ? values.filter((value) => !trivial.test(value)) : [];
}
