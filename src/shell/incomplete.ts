import { LIMITS } from './limits.ts';
import { forEachChild, parse, type SyntaxNode } from './syntax/parse.ts';

/** Whether an interactive shell would wait for more before it runs this text. */
export function isIncomplete(text: string): boolean {
  if (text.length > LIMITS.size) {
    return false;
  }
  try {
    const script = parse(text);
    const first = script.errors?.[0];
    if (first) {
      const isAtEnd =
        script.errors!.some(({ pos }) => pos >= text.trimEnd().length) &&
        first.message.startsWith('expected') &&
        first.message !== 'expected redirect target';
      return isAtEnd || first.message.startsWith('unterminated');
    }
    return endsInBackslash(text, script.commands.at(-1)?.end ?? 0) || (text.includes('<<') && hasOpenDocument(script));
  } catch {
    return false;
  }
}

function endsInBackslash(text: string, commandsEnd: number): boolean {
  const end = text.endsWith('\n') ? text.length - 1 : text.length;
  let start = end;
  while (text[start - 1] === '\\') {
    start--;
  }
  const isComment = text.slice(Math.max(commandsEnd, text.lastIndexOf('\n', start - 1) + 1), start).includes('#');
  return (end - start) % 2 === 1 && !isComment;
}

// Substitutions are not entered: an open here-document in one leaves the substitution itself unterminated.
function hasOpenDocument(node: SyntaxNode): boolean {
  if (node.type === 'HereDoc') {
    return node.closing === undefined;
  }
  let isOpen = false;
  if (node.type !== 'Word' && node.type !== 'Assignment') {
    forEachChild(node, (child) => {
      isOpen ||= hasOpenDocument(child);
    });
  }
  return isOpen;
}
