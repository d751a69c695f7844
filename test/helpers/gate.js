import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createAdvisers } from '../../src/advisers/create.ts';
import { classifyCommand } from '../../src/classify/command.ts';
import { Gate } from '../../src/gate/gate.ts';
import { Recorder } from '../../src/gate/recorder.ts';
import { createClassifyOptions } from '../../src/hosts/setup.ts';
import { words } from '../../src/prompt/words.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { ALIYUN_CONFIG } from './ims.js';

/** The real gate in a scratch home, with a person and an audit log that only keep lists. */
export function createGate(overrides = {}, { env = {}, aliyunConfig = ALIYUN_CONFIG, log } = {}) {
  const home = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-gate-'));
  const write = (name, content, mode) => {
    mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    writeFileSync(path.join(home, name), typeof content === 'string' ? content : JSON.stringify(content), { mode });
  };

  if (aliyunConfig) {
    write('.aliyun/config.json', aliyunConfig);
  }

  const settings = loadSettings({ hitl: { mode: 'off' }, ...overrides });
  const inheritedEnv = { PATH: path.join(home, 'bin'), ...env };
  const heard = { records: [], warnings: [], told: [], woken: [], reminded: [], questions: [] };
  const warn = (message) => heard.warnings.push(message);
  const recorder = new Recorder(
    log ?? {
      append: (event, { durable }) => heard.records.push({ ...event, input: undefined, durable }),
      close() {},
    },
    warn,
  );
  const gate = new Gate({
    settings,
    advisers: createAdvisers(settings, { env: inheritedEnv, home, dataDirectory: home }),
    recorder,
    warn,
  });
  const conversation = {
    channel: 'webchat',
    words: words.en,
    tell: async (text) => void heard.told.push(text),
    wake: async (text) => void heard.woken.push(text),
    remind: (text) => heard.reminded.push(text),
    ask: (question) => new Promise((answer) => heard.questions.push({ ...question, answer })),
  };

  return {
    ...heard,
    gate,
    home,
    write,
    /** Resolves with the reason that the command was blocked, or with nothing. By default it is parked at once. */
    check(command, { parameters, holdMs = 0, isAttended = true, ...call } = {}) {
      const reclassify = () =>
        classifyCommand(command, {
          ...createClassifyOptions(settings, {
            env: inheritedEnv,
            home,
            dataDirectory: path.join(home, '.cloud-hitl'),
          }),
          cwd: home,
          env: parameters?.env,
        });
      return gate.check({
        toolName: 'exec',
        toolCallId: randomUUID(),
        agentId: 'main',
        sessionKey: 'chat-1',
        parameters: { command, ...parameters },
        classification: reclassify(),
        reclassify,
        isReadOnly: false,
        conversation: () => ({ ...conversation, isAttended }),
        holdMs: () => holdMs,
        ...call,
      });
    },
    /** Everything that left the gate, as one text. */
    output: () => JSON.stringify(heard),
    close() {
      gate.requests.abandon();
      recorder.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
