// `${(flags)switches subject[subscript]rest}`. What bash has too is handed back to bash's own expansion.
import type { Context } from '../../context.ts';
import { isArray } from '../../state/cells.ts';
import { setList, visible } from '../../state/variables.ts';
import { type ParameterExpansionPart, parseWord } from '../../syntax/parse.ts';
import { respell } from '../../syntax/unit.ts';
import { anyProgramFolder } from '../../values/holes.ts';
import { concat, EMPTY, joinValues, literal, unknownNumber, type Value } from '../../values/value.ts';
import { anyNumberOf, derive } from '../../values/widen.ts';
import { type Expansions, listPieces } from '../pieces.ts';
import { expandWords } from '../words.ts';
import { applyFlags, applyModifiers, MODIFIERS, readFlags, SPLITS } from './flags.ts';
import { unquotedPieces } from './readings.ts';

type List = readonly Value[];

const SPECIAL =
  /^\$\{(?:[(=~^+"]|#?\$[{(]|#[$?-]|commands\[|\w+\[[^\]]*,|\w+(?:\[[^\]]*\])?:(?:[aAcehlPqQrtu](?::|\}$)|g?s\W))/;

/** Returns `undefined` for an expansion that bash's rules cover, or that is not understood. */
export function expandZshParameter(
  part: ParameterExpansionPart,
  quoted: boolean,
  context: Context,
): Expansions | undefined {
  if (!SPECIAL.test(part.text)) {
    return undefined;
  }
  if (/^\$\{\(%\):-%[xN]\}$/.test(part.text)) {
    return visible('BASH_SOURCE', context).map(({ items }) => [{ value: items[0] ?? EMPTY, mode: 'quoted' }]);
  }
  const { flags, rest: afterFlags } = readFlags(part.text.slice(2, -1));
  const switches = /^[=~^+#]*(?=.)/.exec(afterFlags)?.[0] ?? '';
  const body = afterFlags.slice(switches.length);
  const subject = /^["$]/.test(body)
    ? parseWord(body.replace(/\s/g, '_'))?.word.parts?.[0]?.text.length
    : /^(?:\w+|[@*])?/.exec(body)![0].length;
  if (subject === undefined) {
    return undefined;
  }
  const name = body.slice(0, subject);
  const subscript = /^\[[^\]]*\]/.exec(body.slice(subject))?.[0] ?? '';
  const rest = body.slice(subject + subscript.length);

  const expand = (text: string) => expandAsWord(text, part, context);
  const lists = lookUpSubject(name, subscript, flags.letters, expand, context).flatMap((items) => {
    if (rest === '' || MODIFIERS.test(rest)) {
      return [items.map((item) => applyModifiers(item, rest, context))];
    }
    return /^:[A-Za-z#|*^]/.test(rest)
      ? [[anyNumberOf([...items, ...expand(`"${rest}"`).flat()])]]
      : operate(items, rest, expand, context);
  });
  const isSplit = SPLITS.test(flags.letters) || switches.includes('=');
  const staysList = !quoted || isSplit || flags.letters.includes('@') || subscript === '[@]' || name === '@';
  return lists.map((list) => {
    if (/[+#]/.test(switches)) {
      return [{ value: unknownNumber(part.text), mode: 'quoted' }];
    }
    const items = applyFlags(switches.includes('^') ? [anyNumberOf(list)] : list, flags, part.pos, context);
    if (/[=~]/.test(switches) || !staysList) {
      return [{ value: joinValues(items, ' '), mode: /[=~]/.test(switches) ? 'split' : 'quoted' }];
    }
    const keepsEmpty = quoted && flags.letters.includes('@');
    const kept = keepsEmpty ? items : items.filter(({ text }) => text !== '');
    return quoted ? listPieces(kept.length === 0 && !keepsEmpty ? [EMPTY] : kept, 'quoted') : unquotedPieces(kept);
  });
}

type Expand = (text: string) => List[];

function lookUpSubject(name: string, subscript: string, letters: string, expand: Expand, context: Context): List[] {
  if (name === 'commands' && subscript !== '') {
    const folder = literal(anyProgramFolder());
    return expand(`"${subscript.slice(1, -1)}"`).map(([key = EMPTY]) => [concat(folder, key)]);
  }
  const isName = /^\w+$/.test(name);
  if (isName && /^\[[^,(@*]+\]$/.test(subscript)) {
    return expand(`"\${${name}${subscript}}"`);
  }
  if (isName && letters.includes('k')) {
    const keys = expand(`"\${!${name}[@]}"`);
    return letters.includes('v') ? [[anyNumberOf([...keys, ...expand(`"\${${name}[@]}"`)].flat())]] : keys;
  }
  const isList = isName && visible(name, context).some(isArray);
  const lists = expand(/^["$]/.test(name) ? name : name === '' ? "''" : `"\${${name}${isList ? '[@]' : ''}}"`);
  return /^(?:\[[@*]\])?$/.test(subscript)
    ? lists
    : lists.map((items) => [{ ...derive(items, '…', isName && !isList ? 'computed' : 'opaque'), splits: true }]);
}

// Bash's operators work on variables only.
function operate(items: List, operator: string, expand: Expand, context: Context): List[] {
  const before = context.store.get('__subject');
  setList('__subject', [items], context);
  const lists = expand(`"\${__subject${items.length === 1 && !items[0]!.splits ? '' : '[@]'}${operator}}"`);
  context.store.set('__subject', before);
  return lists;
}

function expandAsWord(text: string, part: ParameterExpansionPart, context: Context): List[] {
  const parsed = parseWord(text);
  if (!parsed) {
    return [[anyNumberOf([literal(text)])]];
  }
  const unit = respell(context.unit, part, parsed.source);
  return expandWords([parsed.word], { ...context, unit });
}
