import type { Context, ShellCall } from '../context.ts';
import { decodeEscapes, quote } from '../expand/escapes.ts';
import { recordInvocation } from '../findings.ts';
import { spend } from '../limits.ts';
import { checkExposure } from '../programs/secrets/exposure.ts';
import { print } from '../state/files.ts';
import { forgetVariables } from '../state/variables.ts';
import { isKnown } from '../values/holes.ts';
import { optionValues, readOptions } from '../values/options.ts';
import { concat, concatAll, EMPTY, joinValues, literal, slice, textsOf, type Value } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { assignNamed } from './input.ts';

export function echo(call: ShellCall, context: Context): undefined {
  recordInvocation(call, context);
  checkExposure(call, context);
  if (context.streams[1]?.key !== undefined) {
    const first = call.words.findIndex(({ text }) => !/^-[neE]+$/.test(text));
    const words = first === -1 ? [] : call.words.slice(first);
    const flags = textsOf(call.words.slice(0, call.words.length - words.length)).join('');
    const line = concat(joinValues(words, ' '), literal(flags.includes('n') ? '' : '\n'));
    const decoded = () => decodeEscapes(line) ?? derive([line], '…', 'computed');
    // Other shells' `echo` decodes escapes without being asked.
    const mayDecode = context.dialect !== 'bash' && line.text.includes('\\');
    const decodes = flags.lastIndexOf('e') > flags.lastIndexOf('E');
    print(decodes ? [decoded()] : mayDecode ? [line, decoded()] : [line], context);
  }
}

export function printf(call: ShellCall, context: Context): undefined {
  recordInvocation(call, context);
  const parsed = readOptions(call.words, '-v');
  const [name] = optionValues(parsed, '-v');
  const [template, ...words] = parsed.operands;
  if (!name) {
    checkExposure(call, context);
  }
  if (template && /%[\d.-]*n/.test(template.text)) {
    forgetVariables(context);
  }
  if (template && (name || context.streams[1]?.key !== undefined)) {
    const isReadable = parsed.operands.every(({ text }) => isKnown(text));
    const output = format(template, words) ?? derive(parsed.operands, '…', isReadable ? 'computed' : 'opaque');
    if (name) {
      assignNamed(name, [output], call.place, context);
    } else {
      print([output], context);
    }
  }
}

function format(template: Value, words: readonly Value[]): Value | undefined {
  if (!isKnown(template.text) || words.some((word) => word.splits)) {
    return undefined;
  }
  const directives = [...template.text.matchAll(/%[^]?|$/g)];
  let output = EMPTY;
  let next = 0;
  do {
    let from = 0;
    for (const { 0: directive, index } of directives) {
      spend(1);
      const between = decodeEscapes(slice(template, from, index));
      const filled =
        directive === '' ? EMPTY : directive === '%%' ? literal('%') : convert(directive, words[next++] ?? EMPTY);
      if (!between || !filled) {
        return undefined;
      }
      output = concatAll(output, between, filled);
      from = index + directive.length;
    }
  } while (next > 0 && next < words.length);
  return output;
}

function convert(directive: string, word: Value): Value | undefined {
  switch (directive) {
    case '%s':
      return word;
    case '%b':
      return decodeEscapes(word);
    case '%q':
      return /^[\w./:=@-]+$/.test(word.text) ? word : quote(word);
    case '%d':
      return /^[1-9]\d*$/.test(word.text) ? word : derive([word], '…', 'trusted', true);
    default:
      return undefined;
  }
}
