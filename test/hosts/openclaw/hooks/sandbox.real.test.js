import { rmSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { findSandbox } from '../../../../src/hosts/openclaw/hooks/sandbox.ts';
import { hostBin } from '../../../gateway/helpers/host.js';
import { createScratch } from '../../../gateway/helpers/scratch.js';

test.each(['agent', 'session'])(
  "a sandbox's folder is the one that OpenClaw names, with the scope %s",
  async (scope) => {
    const config = { agents: { defaults: { sandbox: { mode: 'all', scope } } } };
    const { home, env, at } = createScratch({ port: 1, modelUrl: 'http://127.0.0.1:1', config });
    onTestFinished(() => rmSync(home, { recursive: true, force: true }));
    const sessionKey = 'agent:main:chat:direct:ann';
    const words = [path.join(hostBin, 'openclaw'), 'sandbox', 'explain', '--json', '--session', sessionKey];
    const { sandbox } = JSON.parse((await execa(process.execPath, words, { env, extendEnv: false, cwd: home })).stdout);
    const runtime = {
      config: { current: () => config },
      state: { resolveStateDir: () => env.OPENCLAW_STATE_DIR },
      sandbox: { resolveWorkspaceAuthority: () => ({ sandboxed: true, workspaceAccess: sandbox.workspaceAccess }) },
    };
    expect(
      findSandbox({ runtime }, { agentId: 'main', sessionKey, workspace: at('.openclaw/workspace'), home }),
    ).toEqual({
      folder: sandbox.effectiveHostWorkspaceRoot,
      mountedAt: sandbox.runtimeWorkdir,
    });
  },
);
