import path from 'node:path';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { because } from '../../grammar/reasons.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { kubectl } from './grammars.ts';
import { type Kubeconfig, listOwnFiles, readKubeconfig } from './kubeconfig.ts';

/** What a command's flags and variables say of where it goes. */
export type Connection = Partial<
  Record<'kubeconfig' | 'context' | 'namespace' | 'cluster' | 'user' | 'server', Word>
> & {
  skipsVerification: boolean;
};

type Loaded = Kubeconfig & { file: string; isOwn: boolean };

// Over plain HTTP no credential is sent. This is how `kubectl proxy` is reached.
const localProxy = /^http:\/\/(?:localhost|127\.0\.0\.1)(?::\d+)?\/?$/;

/** Sets the context, namespace and signer, and takes account of a server or a kubeconfig that the command chose. */
export function applyCluster(draft: Draft, connection: Connection, invocation: Invocation, machine: Machine): void {
  const files = loadFiles(draft, connection, invocation, machine);
  const name = connection.context ? connection.context.value : files.find(({ current }) => current)?.current;
  const context = findIn(files, 'contexts', name)?.contexts.get(name!);
  const cluster = connection.cluster ? connection.cluster.value : context?.cluster;
  const user = connection.user ? connection.user.value : context?.user;
  const server = connection.server ? connection.server.value : findServer(files, cluster);

  // A flag can send the call to another cluster than its context's.
  const isDiverted =
    (connection.server ?? connection.cluster) && (!server || server !== findServer(files, context?.cluster));
  chooseScope(draft, 'context', isDiverted ? undefined : connection.context, isDiverted ? null : (name ?? null));
  chooseScope(draft, 'namespace', connection.namespace, context ? (context.namespace ?? 'default') : null);
  draft.signer = server === undefined ? undefined : `${server} ${user}`;

  const userFile = findIn(files, 'users', user);
  const isKnownServer = [userFile, ...files.filter(({ isOwn }) => isOwn)].some(
    (file) => file && [...file.servers.values()].includes(server),
  );
  if (connection.server && server === undefined) {
    raise(draft, 'unknown', because('unknown-host'));
  } else if (server && (connection.server ?? userFile?.isOwn) && !isKnownServer && !localProxy.test(server)) {
    raise(draft, 'secret', kubectl.because('foreign-server'));
    draft.details.push(because('argument', { name: 'server', value: server }));
  }

  if (connection.skipsVerification && ['HTTPS_PROXY', 'https_proxy'].some((each) => invocation.env.get(each)?.text)) {
    raise(draft, 'secret', kubectl.because('open-proxy'));
  }

  const risky = files.find((file) => !file.isOwn && signsInOddly(file));
  if (risky) {
    raise(draft, 'unknown', kubectl.because('kubeconfig-runs', { file: risky.file }));
  }
}

/** A path in `.kube` of the home that the program has. */
export function findInKubeFolder(name: string, { env }: Invocation, machine: Machine): string | undefined {
  const home = env.has('HOME') ? env.get('HOME')?.value : machine.home;
  return home && path.join(home, '.kube', name);
}

function loadFiles(draft: Draft, { kubeconfig }: Connection, invocation: Invocation, machine: Machine): Loaded[] {
  const listed = machine.variable(invocation, 'KUBECONFIG');
  const typed = kubeconfig
    ? [kubeconfig.value]
    : (listed?.value?.split(path.delimiter) ?? (listed ? [] : [findInKubeFolder('config', invocation, machine)]));
  return typed.flatMap((each) => {
    const file = each ? machine.resolve(invocation, each) : undefined;
    const isOwn = file !== undefined && listOwnFiles(machine).includes(file);
    if (file && !isOwn && invocation.written?.(file)) {
      raise(draft, 'unknown', kubectl.because('kubeconfig-edited', { file }));
      draft.needsSplit = true;
      return [];
    }

    const content = file === undefined ? 'missing' : readKubeconfig(file);
    if (content === 'unreadable' && !isOwn && file !== '/dev/null') {
      raise(draft, 'unknown', because('unknown-file', { file: file! }));
    }

    return typeof content === 'string' ? [] : { ...content, file: file!, isOwn };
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
