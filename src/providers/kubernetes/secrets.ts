import { flagValue } from '../../grammar/flags.ts';
import { because } from '../../grammar/reasons.ts';
import type { Reason } from '../../model/reason.ts';
import { type CommandLine, isSurely, logsBodies, mayBeOn } from './command-line.ts';
import { kubectl } from './grammars.ts';

// A template that fails prints the whole object, so only shapes that cannot fail are taken to leave the values out.
const field = String.raw`\.(?:type|metadata\.(?:name|namespace|uid|creationTimestamp|labels(?:\.\w+)?))`;
const cell = String.raw`\{(?:${field}|"(?:[ ,/:]|\\[nt])*")\}|[ ,/:]`;
const jsonPath = String.raw`(?:${cell})+|\{\.items\[\*\]${field}\}(?:${cell})*|\{range \.items\[\*\]\}(?:${cell})+\{end\}`;
const columns = String.raw`[\w-]*:${field}(?:,[\w-]*:${field})*`;
const leavesValuesOut = new RegExp(`^(?:|name|wide|jsonpath=(?:${jsonPath})|custom-columns=${columns})$`);

/** Why a kubectl call that changes nothing prints the values of a Secret among objects of this kind, if it does. */
export function findSecretOutput(line: CommandLine, kind: string, hasGaps = false): Reason | undefined {
  const { parsed, verb } = line;
  if (verb === 'set' && mayBeOn(parsed, 'resolve')) {
    return kubectl.because('prints-secret');
  }

  // Pruning looks at objects that the command does not name, and a file for `get` may not have been made yet.
  const isUnsure =
    hasGaps ||
    mayBeOn(parsed, 'prune') ||
    (verb === 'get' && kind === '' && flagValue(parsed, 'filename') !== undefined);
  const words = [...parsed.operands, ...parsed.flags.flatMap(({ value }) => value ?? [])];
  if (logsBodies(parsed) && (kind === 'secret' || isUnsure || words.some(({ text }) => /^secrets?\b/i.test(text)))) {
    return because('debug', { name: '-v' });
  }

  if (kind === 'secret' && verb === 'describe') {
    return kubectl.because('prints-token');
  }

  const isPrinted = (kind === 'secret' || isUnsure) && printsStoredObjects(line);
  return isPrinted ? kubectl.because(kind === 'secret' ? 'prints-secret' : 'may-print-secret') : undefined;
}

function printsStoredObjects(line: CommandLine): boolean {
  const { parsed, verb } = line;
  if (verb === 'create' || verb === 'describe' || isSurely(line, 'local')) {
    return false;
  }

  // `diff` masks the values, but not their copy in the annotation that `apply` leaves. A failed patch quotes the object.
  const always = verb === 'diff' || verb === 'patch' || parsed.operands[1]?.text === 'view-last-applied';
  const output = flagValue(parsed, 'output');
  return (
    always ||
    (verb === 'annotate' && mayBeOn(parsed, 'list')) ||
    parsed.flags.some(({ name }) => ['template', 'raw', 'allow-missing-template-keys'].includes(name)) ||
    // An unknown word that splits may bring `-o yaml`.
    parsed.operands.some(({ splits }) => splits) ||
    (output !== undefined && (output.value === undefined || !leavesValuesOut.test(output.value)))
  );
}
