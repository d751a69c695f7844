import { isData } from '../expand/fields.ts';
import { hasBraces, ONLY_QUOTED } from '../expand/words.ts';
import { isSetByShell } from '../state/variables.ts';
import type { CommandArgument, Word, WordPart } from '../syntax/parse.ts';
import { holeText } from '../values/holes.ts';
import { literal, type Value } from '../values/value.ts';
import type { Walk } from './types.ts';

const BARE = /^(?:[\w@%+=:,./^!-]+|\{\})$/;
const ESCAPED = /^\\[;()!*]$/;
const WILDCARD = /^(?:[*?]|\[[\w!^.,+-]+\])$/;
const VARIABLE = /^\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})$/;

export function readPlainWords(nodes: readonly CommandArgument[], walk: Walk): Value[] | undefined {
  const words: Value[] = [];
  for (const node of nodes) {
    const text = node.type === 'Word' ? spellWord(node, walk) : undefined;
    if (text === undefined) {
      return undefined;
    }
    words.push(literal(text));
  }
  return words;
}

/** What the interpreter makes of a word that has only text, quotes, wildcards, `~` and inherited variables. */
function spellWord(node: Word, walk: Walk): string | undefined {
  const { text } = node;
  if (BARE.test(text)) {
    return text;
  }
  if (ONLY_QUOTED.test(text)) {
    return text.slice(1, -1);
  }
  if (ESCAPED.test(text)) {
    return text[1]!;
  }
  // zsh has forms such as `$=name` and `$name:h`, which the parser takes for text.
  const isZshForm = walk.options.shell === 'zsh' && text.includes('$');
  if (isZshForm || text.includes('\\\n') || hasBraces(node) || hasStrayBracket(node)) {
    return undefined;
  }
  const spell = (isWild: boolean) => (node.parts ? spellParts(node.parts, isWild, walk) : node.value);
  const typed = spell(false);
  // What `**` stands for depends on the shell and its options.
  if (typed === undefined || typed.includes('**')) {
    return undefined;
  }
  const spelled = node.parts?.some(isGlob) && !isData(typed) ? spell(true) : typed;
  if (text[0] !== '~' || spelled === undefined) {
    return spelled;
  }
  const { home } = walk.options;
  return home !== undefined && /^~(?:\/|$)/.test(text) ? home + spelled.slice(1) : undefined;
}

// The interpreter takes more brackets for a wildcard than the parser does.
function hasStrayBracket({ text, parts }: Word): boolean {
  return parts ? parts.some((part) => part.type === 'Literal' && part.text.includes('[')) : text.includes('[');
}

function isGlob({ type }: WordPart): boolean {
  return type === 'Glob';
}

function spellParts(parts: readonly WordPart[], isWild: boolean, walk: Walk): string | undefined {
  const texts = parts.map((part) => spellPart(part, isWild, walk));
  return texts.includes(undefined) ? undefined : texts.join('');
}

function spellPart(part: WordPart, isWild: boolean, walk: Walk): string | undefined {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return part.value;
    case 'DoubleQuoted':
      return spellParts(part.parts, isWild, walk);
    case 'Glob':
      if (!WILDCARD.test(part.text)) {
        return undefined;
      }
      return isWild ? holeText({ typed: part.text, origin: 'glob', plain: true }) : part.text;
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return spellVariable(part.text, walk);
    default:
      return undefined;
  }
}

function spellVariable(typed: string, walk: Walk): string | undefined {
  const [, bare, name = bare] = VARIABLE.exec(typed) ?? [];
  const { home = '' } = walk.options;
  if (name === undefined || isSetByShell(name)) {
    return undefined;
  }
  if (name === 'HOME') {
    return BARE.test(home) ? home : undefined;
  }
  walk.variables.push(name);
  return holeText({ typed: `$${name}`, origin: 'inherited' });
}
