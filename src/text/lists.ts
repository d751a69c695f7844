// The data files write a list as names parted by spaces, on one line or several.
type Lines = string | readonly string[];

const splits = new Map<string, readonly string[]>();
const sets = new Map<Lines, Set<string>>();

/** The names in some lists. The result is kept, so pass no text that a command can make up. */
export function listNames(...lists: Array<Lines | undefined>): readonly string[] {
  const [first = ''] = lists;
  const text = lists.length === 1 && typeof first === 'string' ? first : lists.flat().filter(Boolean).join(' ');
  if (!splits.has(text)) {
    splits.set(text, text === '' ? [] : text.split(' '));
  }

  return splits.get(text)!;
}

export function isListed(name: string, list: Lines): boolean {
  if (!sets.has(list)) {
    sets.set(list, new Set(listNames(list)));
  }

  return sets.get(list)!.has(name);
}
