import { type Draft, raise } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { because, help } from '../../grammar/reasons.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Reason } from '../../model/reason.ts';
import type { Invocation } from '../../shell/types.ts';
import { findChart, readChart } from './chart.ts';
import { applyCluster } from './cluster.ts';
import {
  applySteering,
  type CommandLine,
  isDryRun,
  isSurely,
  logsBodies,
  mayBeOn,
  readCommandLine,
  startDraft,
} from './command-line.ts';
import { helm } from './grammars.ts';

/** Judges one run of `helm`. */
export function draftHelm(invocation: Invocation, machine: Machine): Draft {
  const line = readCommandLine(invocation.arguments, helm, { invocation, machine });
  const { parsed, command, verb } = line;
  const draft = startDraft(line, isDryRun(line));
  if (draft.reason === help.reason) {
    return draft;
  }

  const operands = parsed.operands.slice(command.length);
  draft.targets = verb === 'uninstall' || verb === 'push' ? operands : operands.slice(0, 1);
  const secret = draft.effect === 'read' && findSecretOutput(line);
  const chart = draft.effect === 'write' && findChart(line);
  if (secret) {
    Object.assign(draft, { effect: 'secret', reason: secret });
  } else if (chart) {
    readChart(line);
    draft.details.push({ name: 'chart', value: chart, isCode: false });
  }

  if (
    verb === 'env' &&
    machine.variable(invocation, 'HELM_KUBETOKEN') &&
    /^(?:HELM_KUBETOKEN)?$/.test(operands[0]?.value ?? '')
  ) {
    raise(draft, 'secret', because('debug', { name: 'helm env' }));
  }

  if (!command.local) {
    applyCluster(draft, line);
  }

  applySteering(draft, line);
  addNotices(draft, parsed, helm, invocation);
  return draft;
}

// Releases are stored in Secrets, and their values usually hold passwords.
function findSecretOutput(line: CommandLine): Reason | undefined {
  const { parsed, verb, command, invocation, machine } = line;
  if (!command.local && logsBodies(parsed)) {
    return because('debug', { name: '-v' });
  }

  const debug = machine.variable(invocation, 'HELM_DEBUG');
  const printsValues =
    mayBeOn(parsed, 'debug') ||
    (debug !== undefined && !/^(?:0|f|false)$/i.test(debug.text)) ||
    (flagValue(parsed, 'output')?.text ?? 'table') !== 'table';
  const printsSecrets = printsValues || !isSurely(line, 'hide-secret');
  if (
    (verb === 'status' && printsValues) ||
    (verb === 'upgrade' && printsSecrets && reusesValues(line)) ||
    (verb === 'diff' && parsed.flags.some(({ name }) => name.startsWith('show-secrets')))
  ) {
    return helm.because('prints-release');
  }

  const dryRun = flagValue(parsed, 'dry-run');
  const reachesServer = mayBeOn(parsed, 'validate') || (dryRun !== undefined && !/^(?:client|true)$/.test(dryRun.text));
  const chart = reachesServer && findChart(line) && readChart(line);
  return chart && (chart.looksUp || (chart.hasGaps && printsSecrets)) ? helm.because('looks-up') : undefined;
}

// An upgrade that is given no values takes the release's without being asked.
function reusesValues(line: CommandLine): boolean {
  const { parsed } = line;
  const hasValues = parsed.flags.some(({ name }) => /^(?:values|set(?:-\w+)?)$/.test(name));
  const asks = mayBeOn(parsed, 'reuse-values') || mayBeOn(parsed, 'reset-then-reuse-values');
  return !isSurely(line, 'reset-values') && (asks || (!hasValues && !readChart(line).isEmpty));
}
