const MAX_IDS = 20;

// As JSON, XML, a header or a line of an error, any of which may be quoted inside JSON again.
const LABELLED = /request[ _-]?id(?:\\+[tn]|[\\"' :=>|]){1,12}([\da-z-]{16,36})(?![\w+/=-])/gi;

// Only the shapes that clouds use, so that no other value gets into a record under this label.
const SHAPE = /^(?:[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|[\dA-F]{24}|(?=.*\d)[\dA-Z]{16})$/;

/** The ids by which a cloud's own logs and support know the requests that a command made. */
export function findRequestIds(output: string): string[] | undefined {
  const ids = new Set<string>();
  for (const [, id = ''] of output.matchAll(LABELLED)) {
    if (SHAPE.test(id) && ids.add(id).size === MAX_IDS) {
      break;
    }
  }

  return ids.size > 0 ? [...ids] : undefined;
}
