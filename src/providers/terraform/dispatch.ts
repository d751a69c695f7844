import path from 'node:path';
import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { findCommand } from '../../grammar/commands.ts';
import { chooseScope, createDraft, type Draft, passAsRead } from '../../grammar/draft.ts';
import { flagValue, isOn } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { help, unknownAction } from '../../grammar/reasons.ts';
import { knownWord } from '../../grammar/words.ts';
import { Inputs } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { applyConfiguration } from './configuration.ts';
import { terraform } from './grammar.ts';
import { notePlan, quotePlan } from './plan.ts';
import { applySteering } from './steering.ts';
import { type LocalCall, prepareWords } from './words.ts';

/** Judges one run of `terraform` or `tofu`. */
export function draftTerraform(invocation: Invocation, machine: Machine): Draft {
  const { words, folder, shownFolder, asksForHelp } = prepareWords(invocation, machine);
  const [parsed] = readArguments(words, terraform);
  // Scripts pass `plan` and `init` unknown options all the time. For `show` and `output` one flag makes the difference.
  const open = parsed.open && /^(?:show|output)$/.test(parsed.operands[0]!.text);
  const command = findCommand([{ ...parsed, open }], terraform) ?? { ...unknownAction, length: 1 };
  const draft = createDraft(terraform.cli, parsed, asksForHelp ? { ...help, length: command.length } : command);
  if (asksForHelp || command.local) {
    return draft;
  }

  if (/^(?:rm|mv)$/.test(draft.action) && isOn(parsed, 'dry-run', terraform) && !draft.uncertain.flags) {
    passAsRead(draft);
  }

  const moved = machine.variable(invocation, 'TF_DATA_DIR');
  const dataFolder = path.resolve(folder ?? '/', moved?.value ?? '.terraform');
  const run = folder === undefined ? undefined : { parsed, folder, dataFolder, invocation, machine };
  const named = draft.service === 'workspace' ? parsed.operands[2] : undefined;
  const stored = run && (!moved || moved.value !== undefined) ? readWorkspace(run) : null;
  chooseScope(draft, 'workspace', named ?? machine.variable(invocation, 'TF_WORKSPACE'), stored);

  draft.targets = parsed.operands.slice(command.length);
  if (draft.service === 'apply' || draft.service === 'destroy') {
    // What one apply does says nothing of the next, so it has no signer and is never granted.
    draft.targets.unshift(...(shownFolder ? [shownFolder] : []));
    describeApply(draft, parsed, run);
  } else {
    draft.signer = folder;
    draft.note = run && draft.service === 'plan' ? notePlan(draft, run) : undefined;
  }

  if (run) {
    applyConfiguration(draft, run);
  }

  applySteering(draft, parsed, invocation, machine);
  addNotices(draft, parsed, terraform, invocation);
  for (const file of draft.files) {
    file.path = folder && file.path.value ? knownWord(path.resolve(folder, file.path.value)) : file.path;
  }

  return draft;
}

function readWorkspace({ dataFolder, invocation, machine }: LocalCall): string | null {
  const inputs = new Inputs(invocation, machine);
  const name = inputs.read(path.join(dataFolder, 'environment'))?.trim();
  return inputs.hasGaps ? null : name || 'default';
}

function describeApply(draft: Draft, parsed: Arguments, run: LocalCall | undefined): void {
  // A saved plan is applied without a question.
  const savedPlan = parsed.operands[1];
  if (savedPlan) {
    draft.warnings.push('auto-approve');
  } else if (draft.effect === 'destructive' && !flagValue(parsed, 'target')) {
    draft.warnings.push('everything');
  }

  if (run) {
    quotePlan(draft, run);
    const values = parsed.flags.filter(({ name }) => name === 'var-file').map(({ value }) => value?.value);
    const backend = path.join(run.dataFolder, 'terraform.tfstate');
    [savedPlan?.value, ...values, backend].forEach((file) =>
      run.machine.pin({ ...run.invocation, cwd: run.folder }, file),
    );
  }
}
