import { flagValue, knownStart, knownWord } from '../../grammar/arguments.ts';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { listNames } from '../../grammar/names.ts';
import { addNotices } from '../../grammar/notices.ts';
import { because, help } from '../../grammar/reasons.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { applyCluster } from './cluster.ts';
import { applySteering, type CommandLine, isDryRun, isSurely, mayBeOn, startDraft } from './command-line.ts';
import { kubectl } from './grammars.ts';
import { isClusterWide, listSpellings } from './kinds.ts';
import { readWithKuberc } from './kuberc.ts';
import { findSubject, type Objects, type Subject } from './objects.ts';
import { readAddress } from './raw.ts';
import { findSecretOutput } from './secrets.ts';

const plugins: Record<string, string> = { kubectx: 'ctx', kubens: 'ns' };
const noSubject: Subject = { groups: [], sources: [], hasGaps: false };

/** Judges one run of `kubectl`: an operation for each kind of object in each namespace. */
export function draftKubectl(invocation: Invocation, machine: Machine): Draft[] {
  const plugin = plugins[invocation.program];
  const words = [...(plugin ? [knownWord(plugin)] : []), ...invocation.arguments.map(respellFlag)];
  const line = readWithKuberc(words, invocation, machine);
  const subject = takesObjects(line) ? findSubject(line, invocation, machine) : noSubject;
  const isPartial = subject.groups.length === 0 || (subject.hasGaps && subject.sources.length > 0);
  const rest: Objects = { kind: '', names: subject.sources, texts: new Set() };

  return [...subject.groups, ...(isPartial ? [rest] : [])].map((objects) => {
    const draft = startDraft(line, changesNothing(line));
    if (draft.reason === help.reason) {
      return draft;
    }

    (subject === noSubject ? nameOperands : nameObjects)(draft, line, objects, subject);
    const secret = draft.effect === 'read' && !line.command.local && findSecretOutput(line, objects.kind, subject);
    Object.assign(draft, secret && { effect: 'secret', reason: secret });
    applyScope(draft, line, objects, invocation, machine);
    applyDetours(draft, line, invocation);
    if (line.unreadFile) {
      raise(draft, 'unknown', because('unknown-file', { file: line.unreadFile }));
    }

    const operands = [...line.parsed.operands, ...[...objects.texts].map(knownWord)];
    addNotices(draft, { ...line.parsed, operands }, kubectl, invocation);
    return draft;
  });
}

// kubectl takes `--dry_run` for `--dry-run`.
function respellFlag(word: Word): Word {
  const name = /^--[^=]*_[^=]*/.exec(knownStart(word))?.[0];
  const respell = (text: string) => text.replace(name!, name!.replaceAll('_', '-'));
  return name
    ? { ...word, text: respell(word.text), value: word.value && respell(word.value), pieces: word.pieces?.map(respell) }
    : word;
}

function takesObjects({ verb, command, parsed }: CommandLine): boolean {
  const isAboutAccess = verb === 'auth' && parsed.operands[1]?.text !== 'reconcile';
  return !command.local && !isAboutAccess && listNames(kubectl.own.takeObjects).includes(verb);
}

// A request by address ignores `--dry-run`.
function changesNothing(line: CommandLine): boolean {
  const isOffline =
    /^(?:annotate|label|patch|set)$/.test(line.verb) && (isSurely(line, 'local') || isSurely(line, 'list'));
  return (isDryRun(line) || isOffline) && !flagValue(line.parsed, 'raw');
}

// The kind is the action, unless the command has a second word of its own, as `rollout restart` has.
function nameObjects(draft: Draft, { verb, command }: CommandLine, { kind, names }: Objects, subject: Subject): void {
  draft.operands = names.map(({ value }) => value);
  if (command.length === 1 || verb === 'create') {
    draft.action = kind;
    draft.targets = names;
    draft.aliases = kind === '' ? [] : listSpellings(kind).map((spelling) => `${verb} ${spelling}`);
    draft.uncertain.action ||= kind === '' && (subject.hasGaps || subject.sources.length > 0);
  } else {
    draft.targets = kind === '' ? names : names.map((name) => ({ ...name, text: `${kind}/${name.text}` }));
  }

  if (kind === '' && subject.sources.length > 0) {
    draft.uncertain.flags = true;
    draft.details.push(...(draft.effect === 'read' ? [] : [kubectl.because('unread-files')]));
  } else if (subject.sources.length > 0 && draft.effect !== 'read') {
    draft.details.push(...subject.sources.map((value) => ({ name: 'file', value, isCode: false })));
  }
}

// What follows `--` is the container's command, and what follows a setting's name may be a secret.
function nameOperands(draft: Draft, { verb, command, parsed }: CommandLine): void {
  const operands = parsed.operands.slice(command.length, parsed.beforeDashes);
  draft.targets = /^(?:cp|drain|cordon|uncordon|certificate)$/.test(verb) ? operands : operands.slice(0, 1);
  draft.exposesSignIn = verb === 'config' && draft.effect === 'secret';
  if (verb === 'cp') {
    const files = operands.map(
      (path, index) => ({ path, access: index === 0 ? 'read' : 'write', isRecursive: index === 0 }) as const,
    );
    draft.files = files.filter(({ path }) => !path.text.includes(':'));
  }
}

function applyScope(draft: Draft, line: CommandLine, objects: Objects, invocation: Invocation, machine: Machine): void {
  const { parsed, command, verb } = line;
  if (command.local) {
    const isSwitch = draft.action === 'use-context' || verb === 'ctx';
    return chooseScope(draft, 'context', isSwitch ? draft.targets[0] : undefined, undefined);
  }

  // An empty value is as good as none.
  const given = (name: string) => (flagValue(parsed, name)?.value === '' ? undefined : flagValue(parsed, name));
  const [kubeconfig, context, cluster, user, server] = ['kubeconfig', 'context', 'cluster', 'user', 'server'].map(
    given,
  );
  const namespace = objects.namespace ?? given('namespace');
  const skipsVerification = mayBeOn(parsed, 'insecure-skip-tls-verify') || given('certificate-authority') !== undefined;
  applyCluster(
    draft,
    { kubeconfig, context, namespace, cluster, user, server, skipsVerification },
    invocation,
    machine,
  );

  if (isClusterWide(objects.kind) || /^(?:drain|cordon|uncordon|certificate)$/.test(verb)) {
    delete draft.scope.namespace;
    delete draft.uncertain.namespace;
  } else if (mayBeOn(parsed, 'all-namespaces') || (objects.kind === 'namespace' && !objects.namespace)) {
    chooseScope(draft, 'namespace', undefined, null);
  }
}

function applyDetours(draft: Draft, line: CommandLine, { env }: Invocation): void {
  applySteering(draft, line);
  if (readAddress(line.parsed)?.isPassedOn) {
    raise(draft, 'write', kubectl.because('proxied'));
    draft.warnings.push('runs-code');
  }

  if (line.verb === 'diff' && env.get('KUBECTL_EXTERNAL_DIFF')?.text) {
    raise(draft, 'write', because('steered', { name: 'KUBECTL_EXTERNAL_DIFF' }));
  }
}
