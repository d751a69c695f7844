import path from 'node:path';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { because } from '../../grammar/reasons.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import { listNames } from '../../text/lists.ts';
import { type CommandLine, mayBeOn } from './command-line.ts';
import { kubectl } from './grammars.ts';
import { type Kubeconfig, readKubeconfig } from './kubeconfig.ts';
import { listOwnFiles } from './stored-secrets.ts';

type Loaded = Kubeconfig & { file: string; isOwn: boolean };

// Over plain HTTP no credential is sent. This is how `kubectl proxy` is reached.
const localProxy = /^http:\/\/(?:localhost|127\.0\.0\.1)(?::\d+)?\/?$/;

/** Sets the context, namespace and signer, and takes account of a server or a kubeconfig that the command chose. */
export function applyCluster(draft: Draft, line: CommandLine, namespace = findSetting(line, 'namespace')): void {
  const files = loadFiles(draft, line);
  const [givenContext, givenCluster, givenUser, givenServer] = ['context', 'cluster', 'user', 'server'].map((name) =>
    findSetting(line, name),
  );
  const name = givenContext ? givenContext.value : files.find(({ current }) => current)?.current;
  const context = findIn(files, 'contexts', name)?.contexts.get(name!);
  const user = givenUser ? givenUser.value : context?.user;
  const server = givenServer
    ? givenServer.value
    : findServer(files, givenCluster ? givenCluster.value : context?.cluster);

  // A flag can send the call to another cluster than its context's.
  const isDiverted = (givenServer ?? givenCluster) && (!server || server !== findServer(files, context?.cluster));
  chooseScope(draft, 'context', isDiverted ? undefined : givenContext, isDiverted ? null : (name ?? null));
  if (mayBeOn(line.parsed, 'all-namespaces')) {
    chooseScope(draft, 'namespace', undefined, null);
  } else {
    chooseScope(draft, 'namespace', namespace, context ? (context.namespace ?? 'default') : null);
  }

  draft.signer = server && user && !findSetting(line, 'identity') ? `${server} ${user}` : undefined;
  const userFile = findIn(files, 'users', user);
  if (givenServer || (server && userFile?.isOwn)) {
    const trusted = files.filter((file) => file.isOwn || file === userFile);
    checkServer(draft, line, server, trusted);
  }

  const hasProxy = ['HTTPS_PROXY', 'https_proxy'].some((each) => line.invocation.env.get(each)?.text);
  if (hasProxy && findSetting(line, 'trust')) {
    raise(draft, 'secret', kubectl.because('open-proxy'));
  }
}

/** A path in `.kube` of the home that the program has. */
export function findInKubeFolder(name: string, { invocation: { env }, machine }: CommandLine): string | undefined {
  const home = env.has('HOME') ? env.get('HOME')?.value : machine.home;
  return home && path.join(home, '.kube', name);
}

// An empty value is as good as none.
function findSetting({ grammar, parsed, invocation, machine }: CommandLine, setting: string): Word | undefined {
  const names = listNames(grammar.own.connection[setting]);
  const flag = parsed.flags.findLast(({ name }) => names.includes(name));
  const word = flag
    ? (flag.value ?? knownWord('true'))
    : machine.variable(invocation, ...names.filter((name) => /^[A-Z]/.test(name)));
  return word?.value === '' ? undefined : word;
}

// Credentials belong to the servers that stand in the same file, or that the user has named in some other way.
function checkServer(draft: Draft, { machine }: CommandLine, server: string | undefined, trusted: Loaded[]): void {
  const known = [machine.inheritedEnv.HELM_KUBEAPISERVER, ...trusted.flatMap(({ servers }) => [...servers.values()])];
  if (server === undefined) {
    raise(draft, 'unknown', because('unknown-host'));
  } else if (!known.includes(server) && !localProxy.test(server)) {
    raise(draft, 'secret', kubectl.because('foreign-server', { server }));
  }
}

function loadFiles(draft: Draft, line: CommandLine): Loaded[] {
  const { invocation, machine } = line;
  const flag = findSetting(line, 'kubeconfig');
  const variable = machine.variable(invocation, 'KUBECONFIG');
  const listed = variable ? (variable.value?.split(path.delimiter) ?? []) : [findInKubeFolder('config', line)];
  const files = (flag ? [flag.value] : listed)
    .filter((typed) => typed && typed !== '/dev/null')
    .flatMap((typed) => machine.resolve(invocation, typed) ?? []);
  return files.flatMap((file) => {
    const isOwn = listOwnFiles(machine).includes(file);
    const content = !isOwn && invocation.written?.(file) ? 'edited' : machine.loadStored(file, readKubeconfig);
    if (content === 'edited') {
      raise(draft, 'unknown', kubectl.because('kubeconfig-edited', { file }));
      draft.needsSplit = true;
    } else if (!isOwn && content === 'unreadable') {
      raise(draft, 'unknown', because('unknown-file', { file }));
    } else if (!isOwn && typeof content === 'object' && signsInOddly(content)) {
      raise(draft, 'unknown', kubectl.because('kubeconfig-runs', { file }));
    }

    return typeof content === 'string' ? [] : { ...content, file, isOwn };
  });
}

// Of several kubeconfigs, the first that has a name gives it its meaning.
function findIn(files: Loaded[], list: 'contexts' | 'servers' | 'users', name: string | undefined): Loaded | undefined {
  return name === undefined ? undefined : files.find((file) => file[list].has(name));
}

function findServer(files: Loaded[], cluster: string | undefined): string | undefined {
  return findIn(files, 'servers', cluster)?.servers.get(cluster!);
}

function signsInOddly({ users }: Kubeconfig): boolean {
  const usual = new RegExp(`^(?:${kubectl.own.signInPrograms.join('|')})(?: |$)`);
  return [...users.values()].some(
    ({ program, tokenFile }) => (program && !usual.test(program)) || (tokenFile && !/token$/i.test(tokenFile)),
  );
}
