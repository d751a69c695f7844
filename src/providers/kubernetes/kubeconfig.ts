import path from 'node:path';
import { createFileReader } from '../../text/files.ts';
import { parseYaml } from '../../text/formats.ts';
import { asList, asRecord, asText } from './yaml.ts';

/** What a kubeconfig says, without its credentials. */
export type Kubeconfig = {
  current?: string;
  contexts: Map<string, { cluster?: string; user?: string; namespace?: string }>;
  /** Each cluster's address, and its proxy if it has one. */
  servers: Map<string, string>;
  /** How each user signs in, where that takes a program or a file. */
  users: Map<string, { program?: string; tokenFile?: string }>;
};

export const readKubeconfig = createFileReader((text): Kubeconfig => {
  const file = asRecord(parseYaml(text)[0]);
  const index = <Value>(key: string, pick: (fields: Record<string, unknown>) => Value) =>
    new Map(asList(file[`${key}s`]).map((item) => [String(asRecord(item).name), pick(asRecord(asRecord(item)[key]))]));
  return {
    current: asText(file['current-context']),
    contexts: index('context', ({ cluster, user, namespace }) => ({
      cluster: asText(cluster),
      user: asText(user),
      namespace: asText(namespace),
    })),
    servers: index('cluster', (cluster) =>
      [cluster.server, cluster['proxy-url']].flatMap((each) => asText(each) ?? []).join(' via '),
    ),
    users: index('user', (user) => ({ program: findProgram(user), tokenFile: asText(user.tokenFile) })),
  };
});

function findProgram(user: Record<string, unknown>): string | undefined {
  const { command, args } = asRecord(user.exec);
  const program = asText(command ?? asRecord(asRecord(user['auth-provider']).config)['cmd-path']);
  // A relative path is the project's own program, whatever its name.
  return (
    program && [path.isAbsolute(program) ? path.basename(program) : program, ...asList(args).map(asText)].join(' ')
  );
}
