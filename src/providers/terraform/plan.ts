import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Arguments } from '../../grammar/arguments.ts';
import type { Draft } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Reason } from '../../model/reason.ts';
import { sha256 } from '../../text/sha256.ts';
import { terraform } from './grammar.ts';
import type { LocalCall } from './words.ts';

const summary = /Plan: (?:\d+ to import, )?(\d+) to add, (\d+) to change, (\d+) to destroy/g;
const nothingToDo = /No changes\. Your infrastructure|You can apply this plan to save these new output values/;
// As a person reads it, and as `-json` puts it.
const destroyed = /# (\S.{0,299}?) will be destroyed$|"@message":"(.{1,300}?): Plan to delete"/gm;
const replaced =
  /# (\S.{0,299}?) (?:(?:is tainted, so (?:it )?)?must|will) be replaced\b|"@message":"(.{1,300}?): Plan to replace"/gm;
const choosesChanges = /^(?:var|var-file|target|exclude|replace|destroy|refresh-only|state)$/;
const maximumNames = 20;

const planCounts = new WeakMap<Machine, number>();

/** Makes what takes a plan's counts and destroyed resources from its output. No attribute's value is kept. */
export function notePlan(draft: Draft, { parsed, folder, invocation, machine }: LocalCall): Draft['note'] {
  planCounts.set(machine, (planCounts.get(machine) ?? 0) + 1);
  const out = flagValue(parsed, 'out')?.value;
  const made = { options: digestOptions(draft, parsed), file: out === undefined ? '' : path.resolve(folder, out) };
  // With several plans in one output, which is whose cannot be told. An empty note still outdates the one before.
  return (output) => ({
    key: keyOf(draft, folder),
    details:
      invocation.repeated || planCounts.get(machine) !== 1 ? [] : readPlan(stripVTControlCharacters(output), made),
  });
}

/** Shows what the last plan in this folder and workspace said. */
export function quotePlan(draft: Draft, { parsed, folder, machine }: LocalCall): void {
  const key = keyOf(draft, folder);
  const note = machine.findNote?.(key);
  const [counts, ...lists] = note?.details ?? [];
  draft.note = (output) => (/(?:Apply|Destroy) complete!/.test(output) ? { key, details: [] } : undefined);
  if (!note || !counts) {
    draft.details.push(terraform.because('no-plan'));
    return;
  }

  const { options, file, ...values } = counts.values ?? {};
  const saved = parsed.operands[1];
  const isSame = saved ? path.resolve(folder, saved.text) === file : options === digestOptions(draft, parsed);
  draft.details.push(terraform.because('plan', { ...values, age: describeAge(Date.now() - note.time) }), ...lists);
  if (!isSame) {
    draft.details.push(terraform.because('plan-differs'));
  } else if (draft.effect === 'write' && values.destroy !== 0) {
    draft.effect = 'destructive';
  }
}

function readPlan(output: string, made: { options: string; file: string }): Reason[] {
  const summaries = [...output.matchAll(summary)];
  if (new Set(summaries.map(([text]) => text)).size > 1 || (summaries.length === 0 && !nothingToDo.test(output))) {
    return [];
  }

  const [add = 0, change = 0, destroy = 0] = summaries[0]?.slice(1).map(Number) ?? [];
  const list = (name: 'plan-destroys' | 'plan-replaces', pattern: RegExp) => {
    const names = [
      ...new Set(Array.from(output.matchAll(pattern), (match) => match[1] ?? match[2]!.replaceAll('\\"', '"'))),
    ];
    const shown = names.length > maximumNames ? [...names.slice(0, maximumNames), '…'] : names;
    return names.length === 0 ? [] : [terraform.because(name, { names: shown.join(', ') })];
  };

  return [
    terraform.because('plan', { add, change, destroy, ...made }),
    ...list('plan-destroys', destroyed),
    ...list('plan-replaces', replaced),
  ];
}

function keyOf({ scope }: Draft, folder: string): string {
  return JSON.stringify(['terraform', folder, scope.workspace]);
}

// A `-var` may be a password, so the digest is too short to give one away.
function digestOptions({ service }: Draft, { flags }: Arguments): string {
  const options = flags
    .filter(({ name }) => choosesChanges.test(name))
    .map(({ name, value }) => `${name}=${value?.text ?? true}`);
  const all = service === 'destroy' ? [...options, 'destroy=true'] : options;
  return sha256(all.toSorted().join('\n')).slice(0, 4);
}

function describeAge(milliseconds: number): Reason {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) {
    return terraform.because('now');
  }

  return minutes < 120
    ? terraform.because('minutes', { count: minutes })
    : terraform.because('hours', { count: Math.floor(minutes / 60) });
}
