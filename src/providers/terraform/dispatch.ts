import path from 'node:path';
import { type Arguments, flagValue, isOn, readArguments } from '../../grammar/arguments.ts';
import { findCommand } from '../../grammar/commands.ts';
import { chooseScope, createDraft, type Draft, raise } from '../../grammar/draft.ts';
import { listNames } from '../../grammar/names.ts';
import { addNotices } from '../../grammar/notices.ts';
import { because, help, unknownAction } from '../../grammar/reasons.ts';
import { Inputs } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { isPlainOutput, namesHttpBackend, readConfiguration, runsProgram } from './configuration.ts';
import { terraform } from './grammar.ts';
import { notePlan, quotePlan } from './plan.ts';
import { applySteering } from './steering.ts';
import { prepareWords } from './words.ts';

type Run = { parsed: Arguments; folder: string; invocation: Invocation; machine: Machine };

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
    Object.assign(draft, { effect: 'read', reason: because('dry-run') });
  }

  const operands = parsed.operands.slice(command.length);
  const applies = draft.service === 'apply' || draft.service === 'destroy';
  draft.targets = applies && shownFolder ? [shownFolder, ...operands] : operands;
  // What one apply does says nothing of the next, so none is granted.
  draft.signer = applies ? undefined : folder;
  if (folder === undefined) {
    chooseWorkspace(draft, parsed, invocation, machine, null);
  } else {
    applyFolder(draft, { parsed, folder, invocation, machine });
  }

  if (draft.service === 'apply' && operands.length > 0) {
    draft.warnings.push('auto-approve');
  } else if (
    applies &&
    draft.aliases.length + Number(draft.service === 'destroy') > 0 &&
    !flagValue(parsed, 'target')
  ) {
    draft.warnings.push('everything');
  }

  applySteering(draft, parsed, invocation, machine);
  addNotices(draft, parsed, terraform, invocation);
  return draft;
}

function chooseWorkspace(
  draft: Draft,
  parsed: Arguments,
  invocation: Invocation,
  machine: Machine,
  stored: string | null,
): void {
  const named = draft.service === 'workspace' ? parsed.operands[2] : undefined;
  chooseScope(draft, 'workspace', named ?? machine.variable(invocation, 'TF_WORKSPACE'), stored);
}

function applyFolder(draft: Draft, run: Run): void {
  const { parsed, folder, invocation, machine } = run;
  const inputs = new Inputs(invocation, machine);
  const moved = machine.variable(invocation, 'TF_DATA_DIR');
  const dataFolder = path.resolve(folder, moved?.value ?? '.terraform');
  const stored = inputs.read(path.join(dataFolder, 'environment'))?.trim() || 'default';
  chooseWorkspace(
    draft,
    parsed,
    invocation,
    machine,
    inputs.hasGaps || (moved && moved.value === undefined) ? null : stored,
  );

  if (draft.service === 'plan') {
    notePlan(draft, { parsed, folder, repeated: invocation.repeated }, machine);
  } else if (draft.service === 'apply' || draft.service === 'destroy') {
    quotePlan(draft, { parsed, folder, repeated: invocation.repeated }, machine);
    // The saved plan, the values and the backend that `init` chose.
    const given = parsed.flags.filter(({ name }) => name === 'var-file').map(({ value }) => value);
    for (const file of [
      parsed.operands[1]?.value,
      ...given.map((word) => word?.value),
      path.join(dataFolder, 'terraform.tfstate'),
    ]) {
      machine.pin({ ...invocation, cwd: folder }, file);
    }
  }

  applyConfiguration(draft, run, dataFolder);
}

function applyConfiguration(draft: Draft, { parsed, folder, invocation, machine }: Run, dataFolder: string): void {
  const inputs = new Inputs(invocation, machine);
  const changes = draft.effect === 'write' || draft.effect === 'destructive';
  const files = readConfiguration(folder, dataFolder, inputs, changes);
  const name =
    draft.service === 'output' && parsed.operands.length === 2 && !flagValue(parsed, 'state')
      ? parsed.operands[1]!.value
      : undefined;
  if (name !== undefined && !parsed.open && isPlainOutput(name, folder, files)) {
    Object.assign(draft, { effect: 'read', reason: terraform.because('plain-output') });
  }

  const plans = listNames(terraform.own.plans).includes(draft.service);
  const active = files.find(({ text }) => runsProgram(text, plans));
  if (active) {
    raise(draft, 'write', terraform.because('runs-program', { file: path.relative(folder, active.path) }));
    draft.warnings.push('runs-code');
  } else if (inputs.hasGaps && draft.effect === 'read') {
    raise(draft, 'unknown', terraform.because(inputs.isEdited ? 'edited' : 'unread'));
    draft.needsSplit = inputs.isEdited;
  }

  const sendsPassword =
    draft.service === 'init' &&
    !invocation.env.has('TF_HTTP_PASSWORD') &&
    machine.variable(invocation, 'TF_HTTP_PASSWORD');
  const backend = sendsPassword && files.find(({ text }) => namesHttpBackend(text));
  if (backend) {
    raise(draft, 'secret', terraform.because('http-backend', { file: path.relative(folder, backend.path) }));
  }
}
