import { execa } from 'execa';
import type { User } from '../../hook/types.ts';

type Listed = {
  command?: string;
  eventName: string;
  enabled: boolean;
  trustStatus: string;
  key: string;
  currentHash: string;
};

/** The gate's hooks as Codex itself sees them. Only it knows how it hashes an entry and merges its settings. */
export async function listHooks({ env, cwd }: User & { cwd: string }): Promise<Listed[]> {
  const server = execa('codex', ['app-server'], { env, extendEnv: false, cwd, timeout: 30_000, reject: false });
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  try {
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'cloud-hitl', version: '1' } } });
    for await (const line of server) {
      const { id, result } = JSON.parse(line) as { id?: number; result?: { data: Array<{ hooks: Listed[] }> } };
      if (id === 1) {
        send({ method: 'initialized' });
        send({ id: 2, method: 'hooks/list', params: { cwds: [cwd] } });
      } else if (id === 2 && result) {
        server.stdin.end();
        return result.data.flatMap(({ hooks }) => hooks).filter(({ command }) => command?.includes(' hook codex'));
      }
    }
  } finally {
    server.kill();
  }

  const { code } = await server;
  throw new Error(code === 'ENOENT' ? '"codex" is not on the PATH.' : '"codex app-server" did not list its hooks.');
}
