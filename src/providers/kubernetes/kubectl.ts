import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { because, help } from '../../grammar/reasons.ts';
import { knownStart, knownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { isListed } from '../../text/lists.ts';
import { applyCluster } from './cluster.ts';
import { applySteering, type CommandLine, isDryRun, isSurely, startDraft } from './command-line.ts';
import { kubectl } from './grammars.ts';
import { isClusterWide } from './kinds.ts';
import { readWithKuberc } from './kuberc.ts';
import { nameObjects, nameOperands } from './naming.ts';
import { findSubject, type Objects } from './objects.ts';
import { readAddress } from './raw.ts';
import { findSecretOutput } from './secrets.ts';

/** Programs that are also installed as plugins, with their names as such. */
const plugins: Record<string, string> = { kubectx: 'ctx', kubens: 'ns' };

/** Judges one run of `kubectl`: an operation for each kind of object in each namespace. */
export function draftKubectl(invocation: Invocation, machine: Machine): Draft[] {
  const plugin = plugins[invocation.program];
  const words = [...(plugin ? [knownWord(plugin)] : []), ...invocation.arguments.map(respellFlag)];
  const line = readWithKuberc(words, invocation, machine);
  const subject = takesObjects(line) ? findSubject(line) : undefined;
  const groups: Objects[] = subject?.groups ?? [{ kind: '', names: [], texts: new Set() }];

  const drafts = groups.map((objects) => {
    const draft = startDraft(line, changesNothing(line));
    if (draft.reason === help.reason) {
      return draft;
    }

    if (subject) {
      nameObjects(draft, line, objects, subject);
    } else {
      nameOperands(draft, line);
    }

    const secret =
      draft.effect === 'read' && !line.command.local && findSecretOutput(line, objects.kind, subject?.hasGaps);
    if (secret) {
      Object.assign(draft, { effect: 'secret', reason: secret });
    }

    draft.exposesSignIn = line.verb === 'config' && draft.effect === 'secret';
    applyScope(draft, line, objects);
    applyDetours(draft, line);
    // The grammar's warnings are looked for in the objects' files too.
    const operands = [...line.parsed.operands, ...Array.from(objects.texts, knownWord)];
    addNotices(draft, { ...line.parsed, operands }, kubectl, invocation);
    return draft;
  });

  for (const { name, value } of drafts[0]!.effect === 'read' ? [] : line.parsed.flags) {
    if (/^(?:patch-file|from-file|from-env-file)$/.test(name)) {
      machine.pin(invocation, value?.value?.replace(/^[^=]*=/, ''));
    }
  }

  return drafts;
}

// kubectl takes `--dry_run` for `--dry-run`.
function respellFlag(word: Word): Word {
  const name = /^--[^=_]*_[^=]*/.exec(knownStart(word))?.[0];
  const respell = (text: string) => text.replace(name!, name!.replaceAll('_', '-'));
  return name
    ? { ...word, text: respell(word.text), value: word.value && respell(word.value), pieces: word.pieces?.map(respell) }
    : word;
}

function takesObjects({ verb, command, parsed }: CommandLine): boolean {
  const isAboutAccess = verb === 'auth' && parsed.operands[1]?.text !== 'reconcile';
  return !command.local && !isAboutAccess && isListed(verb, kubectl.own.takeObjects);
}

// A request by address ignores `--dry-run`.
function changesNothing(line: CommandLine): boolean {
  const onlyPrints =
    /^(?:annotate|label|patch|set)$/.test(line.verb) && (isSurely(line, 'local') || isSurely(line, 'list'));
  return (isDryRun(line) || onlyPrints) && !flagValue(line.parsed, 'raw');
}

function applyScope(draft: Draft, line: CommandLine, { kind, namespace }: Objects): void {
  if (line.command.local) {
    const isSwitch = draft.action === 'use-context' || line.verb === 'ctx';
    return chooseScope(draft, 'context', isSwitch ? draft.targets[0] : undefined, undefined);
  }

  applyCluster(draft, line, namespace);
  if (isClusterWide(kind) || /^(?:drain|cordon|uncordon|certificate)$/.test(line.verb)) {
    delete draft.scope.namespace;
    delete draft.uncertain.namespace;
  } else if (kind === 'namespace' && !namespace) {
    chooseScope(draft, 'namespace', undefined, null);
  }
}

function applyDetours(draft: Draft, line: CommandLine & { unreadFile?: string }): void {
  applySteering(draft, line);
  if (readAddress(line.parsed)?.isPassedOn) {
    raise(draft, 'write', kubectl.because('proxied'));
    draft.warnings.push('runs-code');
  }

  if (line.verb === 'diff' && line.invocation.env.get('KUBECTL_EXTERNAL_DIFF')?.text) {
    raise(draft, 'write', because('steered', { name: 'KUBECTL_EXTERNAL_DIFF' }));
  }

  if (line.unreadFile) {
    raise(draft, 'unknown', because('unknown-file', { file: line.unreadFile }));
  }
}
