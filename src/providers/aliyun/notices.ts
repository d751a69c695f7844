import type { Invocation, Word } from '../../shell/types.ts';
import type { Draft } from '../../grammar/draft.ts';
import { type Arguments, type Flag, knownWord } from '../../grammar/arguments.ts';
import { aliyun } from '../../grammar/data.ts';
import { foldName, lazily } from '../../grammar/names.ts';
import { memoize } from '../../grammar/memoize.ts';
import { isSecretName } from '../../redact/names.ts';
import type { Warning } from '../../model/risk.ts';

const targetName = /(?:ids?|names?|arn|bucket|project|logstore|topic|domain|^key)(?:\.\d+)?$/i;
const notTarget = /region|^zone|^owner|^role-?session|^ram-role|^key-pair-name/i;
const manyTargets = 5;

const namesTarget = memoize((name) => targetName.test(name) && !notTarget.test(name) && !isSecretName(name));
const nounOf = memoize((name) => foldName(name).replace(/(?:ids?|names?)(?:\.\d+)?$/, ''));

const signs = lazily(() =>
  aliyun.warnings.map((sign) => ({
    warning: sign.warning,
    isFlag: 'flag' in sign,
    pattern: 'flag' in sign ? new RegExp(sign.flag) : new RegExp(sign.value, 'i'),
  })),
);

/** Adds what a person should see first: what the call acts on, and what is alarming about it. */
export function addNotices(draft: Draft, parsed: Arguments, { repeated }: Invocation): void {
  const nameLength = parsed.operands.length - draft.operands.length;
  const operands = parsed.operands.slice(nameLength);
  const isOss = draft.service === 'oss' || draft.service === 'ossutil';
  const named: Array<{ name: string; words: Word[] }> = [];
  for (let index = 0; index < parsed.flags.length; index++) {
    const flag = parsed.flags[index]!;
    if (isTarget(flag, draft)) {
      const further = isOss ? [] : furtherValues(flag, parsed.flags[index + 1], parsed.operands);
      const items = listItems(flag.value!);
      named.push({ name: flag.name, words: further.length > 0 ? items.concat(further) : items });
    }
  }

  if (named.length > 1 && !isOss) {
    const action = foldName(draft.action);
    named.sort((a, b) => rank(a.name, action) - rank(b.name, action));
  }

  const paths = isOss ? operands.filter((word) => word.text.includes('://') || word.value === undefined) : [];
  paths.forEach((word) => draft.targets.push(word));
  if (draft.action.includes(' /') && parsed.operands[2]) {
    draft.targets.push(parsed.operands[2]);
  }

  named.forEach(({ words }) => words.forEach((word) => draft.targets.push(word)));
  if (draft.effect !== 'read') {
    draft.warnings = findWarnings(draft, parsed.flags, operands);
    const numbered = named.filter(({ name }) => /\.\d+$/.test(name));
    if (repeated || numbered.length >= manyTargets || named.some(({ words }) => words.length >= manyTargets)) {
      draft.warnings.push('many-targets');
    }
  }
}

function isTarget({ name, value }: Flag, { service }: Draft): boolean {
  return value !== undefined && (namesTarget(name) || (service === 'configure' && name === 'profile'));
}

// `--InstanceId` is what `DeleteInstance` acts on, wherever it stands among the flags.
function rank(name: string, action: string): number {
  return action.includes(nounOf(name)) ? 0 : 1;
}

function listItems(word: Word): Word[] {
  const items = /^\[[\w\s"',.-]*\]$/.test(word.value ?? '') ? word.text.match(/[\w.-]+/g) : undefined;
  return items ? items.map(knownWord) : [word];
}

// A plugin's list flag takes every word up to the next flag, and the CLI's own parser sees those as operands.
function furtherValues(flag: Flag, next: Flag | undefined, operands: Word[]): Word[] {
  return flag.position >= 2 ? operands.slice(flag.position, next?.position) : [];
}

function findWarnings({ effect, action, api }: Draft, flags: Flag[], operands: Word[]): Warning[] {
  // In a documented call `--force` only skips the CLI's check of the name; the API's own is `--Force`.
  const isOn = ({ name, value }: Flag) =>
    value?.text.toLowerCase() !== 'false' && !(name === 'force' && api?.documented);
  // Taking a rule or a policy away opens nothing.
  const withdraws = effect === 'destructive' || /^(?:revoke|detach)/i.test(action);
  return signs()
    .filter(({ isFlag, pattern }) =>
      isFlag
        ? withdraws && flags.some((flag) => pattern.test(flag.name) && isOn(flag))
        : !withdraws &&
          (flags.some(({ value }) => value && pattern.test(value.text)) ||
            operands.some(({ text }) => pattern.test(text))),
    )
    .map(({ warning }) => warning);
}
