import type { Context, Status } from '../context.ts';
import { evaluateSource } from '../expand/arithmetic.ts';
import { DEFAULT_SEPARATORS, separators } from '../expand/fields.ts';
import { expandWords } from '../expand/words.ts';
import { recordAssignment } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { isReference, isSameBinding, joinBindings } from '../state/cells.ts';
import { POSITIONAL } from '../state/keys.ts';
import { readVariable, setString } from '../state/variables.ts';
import type { ArithmeticFor, For, Select, While, Word } from '../syntax/parse.ts';
import { afterHole, holesIn, holeText, isKnown, soleHole } from '../values/holes.ts';
import { EMPTY, splitValue, type Value } from '../values/value.ts';
import { derive, limitChoices } from '../values/widen.ts';
import { canUnroll, inLoop, type LoopContext, repeat, runBody, unroll } from './rounds.ts';
import { runStatements } from './statements.ts';

export function runFor(node: For | Select, context: Context): Status {
  const name = node.name.value;
  const lists = node.wordlist
    ? expandWords(node.wordlist, context)
    : readVariable(POSITIONAL, context).map(({ items }) => items);
  const items = lists.length === 1 ? lists[0]! : lists.flat();
  const runRound = (values: Value[], inner: LoopContext) => {
    // Bash gives up on a name reference as the variable when a word is no name.
    if (inner.store.get(name).some(isReference)) {
      inner.store.park(inner.loop.breaks);
    }
    for (const value of values) {
      recordAssignment(name, value, inner);
    }
    setLoopVariable(name, values, inner);
    runBody(node, inner);
  };

  const isFixed = node.type === 'For' && lists.length === 1 && !items.some((item) => item.splits);
  if (isFixed && canUnroll(items.length, context)) {
    return unroll(items, context, (item, inner) => runRound([item], inner));
  }
  const isSplit =
    separators(context) === DEFAULT_SEPARATORS && node.wordlist?.every((word) => isSplitAtSpaces(word, context));
  const values = items.flatMap((item) => item.members ?? (item.splits ? oneOf(item, name, isSplit) : item));
  const choices = limitChoices(node.type === 'Select' || values.length === 0 ? [...values, EMPTY] : values);
  return inLoop(context, 1, (inner) => {
    const { store } = inner;
    // With the variable's values allowed for in advance, a body that changes nothing else takes one round and not two.
    const start = store.point;
    setLoopVariable(name, choices, inner);
    store.resume([start, store.point]);
    repeat(inner, () => {
      store.park(inner.loop.breaks);
      runRound(choices, inner);
    });
  });
}

// A name reference as a loop's variable is pointed at each word, not assigned through.
function setLoopVariable(name: string, values: readonly Value[], context: Context): void {
  const references = context.store.get(name).filter(isReference);
  if (references.length === 0) {
    setString(name, values, context);
  } else {
    const cells = values.flatMap((value) =>
      ['n', ''].map((attributes) => ({ items: [value], attributes, process: context.process })),
    );
    context.store.set(name, joinBindings(references, cells));
  }
}

function isSplitAtSpaces({ text, parts = [] }: Word, { dialect }: Context): boolean {
  const type = parts.length === 1 ? parts[0]!.type : undefined;
  return type === 'CommandExpansion' || (dialect !== 'zsh' && /^(?:\$\w+|\$\{\w+\}|[\w./:-]+)$/.test(text));
}

// One of the words that an unknown list splits into.
function oneOf(item: Value, name: string, isSplit = false): Value {
  const hole = soleHole(item.text);
  if (hole && hole.origin !== 'glob') {
    const each = hole.verbatim || hole.filtered ? ({ of: item.text, by: 'word' } as const) : hole.each;
    const word = {
      ...hole,
      typed: `$${name}`,
      plain: hole.plain || isSplit,
      verbatim: false,
      filtered: undefined,
      each,
    };
    return { text: holeText(word), marks: item.marks };
  }
  return holesIn(item.text).every(({ origin }) => origin === 'glob') || /^\/\S*$/.test(afterHole(item.text) ?? '')
    ? item
    : derive([item], `$${name}`);
}

export function runWhile(node: While, context: Context): Status {
  const { store } = context;
  const runRound = (inner: LoopContext): Status => {
    const status = runStatements(node.clause.commands, inner);
    const goesOn = status === undefined ? undefined : status === (node.kind === 'while');
    if (goesOn !== true) {
      store.park(inner.loop.breaks);
    }
    store.reachable &&= goesOn !== false;
    runBody(node, inner);
    return goesOn;
  };

  const lines = linesToRead(node, context);
  if (lines) {
    const rest = () => ({ contents: context.streams[0]!.contents, used: true });
    return unroll([...lines, EMPTY], context, (line, inner) => {
      runStatements(node.clause.commands, { ...inner, streams: { ...inner.streams, 0: { contents: [line] } } });
      if (line !== EMPTY) {
        runBody(node, { ...inner, streams: { ...inner.streams, 0: rest() } });
        // A program in the body may use up the input.
        store.park(inner.loop.breaks);
      }
    });
  }
  return inLoop(context, 1, (inner) => {
    // A loop that shifts through known arguments, as option parsing does, is followed round by round.
    for (let round = 0; round < LIMITS.unrolled && isCountingArguments(node, inner); round++) {
      const before = store.get(POSITIONAL);
      runRound(inner);
      if (isSameBinding(before, store.get(POSITIONAL))) {
        break;
      }
    }
    repeat(inner, () => runRound(inner));
  });
}

/** The lines of `while read …` over known input. */
function linesToRead({ kind, clause }: While, context: Context): Value[] | undefined {
  const input = context.streams[0];
  const content = input?.contents?.length === 1 && !input.used ? input.contents[0]! : undefined;
  const typed = context.unit.text.slice(clause.pos, clause.end);
  const isPlainRead = kind === 'while' && /^(?:IFS=\S* )?read(?: -r)?(?: \w+)*\s*;?\s*$/.test(typed);
  if (!isPlainRead || !content?.text.endsWith('\n') || !isKnown(content.text) || content.text.includes('\\')) {
    return undefined;
  }
  const lines = splitValue(content, '\n').slice(0, -1);
  if (!canUnroll(lines.length, context)) {
    return undefined;
  }
  input!.used = true;
  return lines;
}

function isCountingArguments({ clause }: While, { store, unit }: Context): boolean {
  const isKnownList = store.get(POSITIONAL).every(({ items }) => !items.some((item) => item.splits));
  return store.reachable && isKnownList && /\$\{?[#1]/.test(unit.text.slice(clause.pos, clause.end));
}

export function runArithmeticFor(node: ArithmeticFor, context: Context): Status {
  const evaluateEach = (...expressions: Array<ArithmeticFor['test']>) => {
    for (const expression of expressions) {
      if (expression && context.store.reachable) {
        evaluateSource(expression, context);
      }
    }
  };
  evaluateEach(node.initialize);
  return inLoop(context, 1, (inner) => {
    repeat(inner, () => {
      evaluateEach(node.test);
      inner.store.park(inner.loop.breaks);
      runBody(node, inner);
      evaluateEach(node.update);
    });
  });
}
