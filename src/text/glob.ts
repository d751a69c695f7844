/** Whether the whole text fits a glob, in which `*` is any text and `?` is one character. */
export function matchesGlob(text: string, glob: string): boolean {
  // Only the latest star is ever given more text, so no input makes this backtrack further.
  let star = -1;
  let starEnd = 0;
  let at = 0;
  for (let index = 0; index < text.length;) {
    if (glob[at] === '*') {
      if (at === glob.length - 1) {
        return true;
      }

      star = at++;
      starEnd = index;
    } else if (glob[at] === text[index] || glob[at] === '?') {
      at++;
      index++;
    } else if (star === -1) {
      return false;
    } else {
      at = star + 1;
      index = ++starEnd;
    }
  }

  while (glob[at] === '*') {
    at++;
  }

  return at === glob.length;
}

export function matchesAny(text: string, globs: readonly string[]): boolean {
  return globs.some((glob) => matchesGlob(text, glob));
}

/** A text that fits a glob holds this, and looking for it is far quicker than matching. */
export function longestPlainPart(glob: string): string {
  return glob.split(/[*?]/).reduce((longest, part) => (longest.length > part.length ? longest : part));
}
