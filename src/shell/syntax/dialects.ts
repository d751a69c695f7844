// zsh and PowerShell are read with bash's grammar. That is only safe where it explains every mention of a guarded name.
import { nested, spend } from '../limits.ts';
import { findMention, isGuarded, type Mention, programName } from '../values/mentions.ts';
import { forEachChild, type ParsedScript, type SyntaxNode } from './parse.ts';

export function findForeignMention(
  script: ParsedScript,
  text: string,
  dialect: 'zsh' | 'powershell',
): Mention | undefined {
  if (dialect === 'zsh') {
    return findMention(text) && findInZsh(script);
  }
  return findInPowerShell(script, text);
}

// A glob qualifier such as `*(e:command:)` can run code.
function findInZsh(node: SyntaxNode): Mention | undefined {
  const isForeign =
    node.type === 'ExtendedGlob' ||
    (node.type === 'Word' &&
      (node.parts ?? [{ type: 'Literal', text: node.text }]).some(
        (part) => part.type === 'Literal' && /(?<!\\)\(/.test(part.text),
      ));
  if (isForeign) {
    return findMention(node.text.replaceAll(':', ' '));
  }
  spend(1);
  let mention: Mention | undefined;
  forEachChild(node, (child) => {
    mention ??= child.type === 'Script' ? nested(() => findInZsh(child)) : findInZsh(child);
  });
  return mention;
}

const PRINTERS = /^(?:echo|write-(?:host|output)|get-command|where(?:\.exe)?|select-string|cd|mkdir)$/i;

// Only plain calls, and plain arguments of commands that print, mean the same in both languages.
function findInPowerShell(script: ParsedScript, text: string): Mention | undefined {
  let rest = '';
  let from = 0;
  const visit = (node: SyntaxNode) => {
    if (node.type === 'Command' && node.name && !/[`(@{]/.test(text.slice(node.pos, node.end))) {
      const isCall = /^[\w./-]+$/.test(node.name.text) && isGuarded(programName(node.name.text));
      if ((isCall || PRINTERS.test(node.name.text)) && !/\\["';|&\s]/.test(text.slice(node.pos, node.end))) {
        rest += text.slice(from, node.pos);
        from = node.end;
      }
    } else if (/^(?:Script|Statement|AndOr|Pipeline)$/.test(node.type)) {
      forEachChild(node, visit);
    }
  };
  visit(script);
  const evaluates = /\b(?:iex|invoke-expression)\b/i.test(text);
  const unexplained = (evaluates ? text : rest + text.slice(from)).replace(
    /^[ \t]*#.*|`\r?\n|`|["']\s?\+\s?["']/gm,
    '',
  );
  return findMention(unexplained) ?? findMention(unexplained.toLowerCase());
}
