import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { hostClis } from '../../src/hosts/setup.ts';
import { verbatim } from '../../src/model/reason.ts';
import { createPolicy } from '../../src/policy/policy.ts';
import { loadSettings } from '../../src/settings/load.ts';

/** A finding for `name`, such as `aliyun ecs DeleteInstance`. `profile`, `region` and the like go to its operation. */
export function createFinding(name, effect, details = {}) {
  const [cli, service = '', ...action] = name.split(' ');
  const { aliases = [], flags = [], operands = [], uncertain = {}, protection, identity, ...rest } = details;
  const operation = {
    cli,
    service,
    action: action.join(' '),
    effect,
    reason: `It is a ${effect}.`,
    why: verbatim(`It is a ${effect}.`),
    command: name,
  };
  return {
    operation: { targets: [], warnings: [], via: [], ...operation, ...rest },
    native:
      cli === 'aliyun' && effect !== 'unknown'
        ? { isDocumented: true, identity: identity ?? { kind: 'none' } }
        : undefined,
    signer: identity?.kind === 'unknown' ? undefined : (identity?.accessKeyId ?? ''),
    aliases,
    flags,
    operands,
    uncertain,
    protection,
  };
}

export function judgeFindings(overrides, findings, caller = { agentId: 'main' }) {
  const command = findings.map(({ operation }) => operation.command).join('; ');
  return createPolicy(loadSettings(overrides, { hosts: hostClis })).judge({ findings, command, scripts: [] }, caller);
}

/** What the gate asks an adviser about a call with these findings. */
export function createQuestion(findings = [createFinding('aliyun ecs DeleteInstance', 'destructive')], details = {}) {
  const judgement = judgeFindings({}, findings);
  const parameters = { command: judgement.classification.command };
  return {
    toolName: 'exec',
    parameters,
    judgement,
    sessionKey: 'agent:main:main',
    runId: 'run-1',
    toolCallId: 'call-1',
    ...details,
  };
}

/** A folder with these files, removed when the test ends. A value that is not text is written as JSON. */
export function createFolder(files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content), {
      mode: 0o755,
    });
  }

  return folder;
}

/** A scripted reply with this status. A body that is text is sent as it is. */
export function replyWith(status, body) {
  return ({ response }) => void response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
}
