import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { createAdvisers } from '../../src/advisers/list.ts';
import { createMemory } from '../../src/advisers/memory.ts';
import { failClosed, Gate } from '../../src/gate/gate.ts';
import { WaitingRoom } from '../../src/gate/waiting/room.ts';
import { createClassifyOptions } from '../../src/hosts/setup.ts';
import { words } from '../../src/prompt/words.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { createFolder, writeFiles } from './folder.js';
import { ALIYUN_CONFIG } from './ims.js';

/** The real gate in a scratch home, with people and an audit log that only keep lists. */
export function createGate(overrides = {}, { env = {}, aliyunConfig = ALIYUN_CONFIG, log } = {}) {
  const home = createFolder(aliyunConfig ? { '.aliyun/config.json': aliyunConfig } : {});
  const settings = loadSettings({ hitl: { mode: 'off' }, ...overrides });
  const inheritedEnv = { PATH: path.join(home, 'bin'), ...env };
  const heard = { records: [], warnings: [], told: [], woken: [], reminded: [], cards: [] };
  const warn = (message) => heard.warnings.push(message);
  const installation = { env: inheritedEnv, home, dataDirectory: path.join(home, '.cloud-hitl') };
  const memory = createMemory();
  const gate = new Gate({
    settings,
    classifyOptions: createClassifyOptions(settings, installation),
    advisers: createAdvisers(settings, { ...installation, memory }),
    log: log ?? {
      append: (event, { durable }) => heard.records.push({ ...event, input: undefined, durable }),
      close() {},
    },
    memory,
    warn,
  });
  const room = new WaitingRoom({ gate, warn, cosmetic: ['title'] });
  const passes = new Map();
  const toChat = (name, isTyped) => ({
    name,
    channel: 'webchat',
    words: words.en,
    tell: async (text) => void heard.told.push(isTyped ? `${name}: ${text}` : text),
  });
  const toRequesterChat = (isTyped) => ({
    ...toChat('own chat', isTyped),
    isTyped,
    isInTheWay: isTyped,
    mayRequesterApprove: async () => true,
    wake: async (text) => void heard.woken.push(text),
    async showCard(shown) {
      const answer = (given) => shown.answer({ via: 'host', isYes: true, mayApprove: true, ...given });
      heard.cards.push({ ...shown, answer });
      return '/approve id allow-once';
    },
  });
  const conversation = { reach: ({ to }) => toChat(to, true), remind: (text) => heard.reminded.push(text) };
  const toCall = (command, { parameters, ...call } = {}) => ({
    toolName: 'exec',
    toolCallId: randomUUID(),
    agentId: 'main',
    sessionKey: 'chat-1',
    parameters: { command, ...parameters },
    actions: [{ kind: 'shell', command, cwd: home, env: parameters?.env }],
    ...call,
  });

  return {
    ...heard,
    gate,
    room,
    home,
    write: (name, content) => writeFiles(home, { [name]: content }),
    toCall,
    /** Resolves with the reason that the command was blocked, or with nothing. By default it is parked at once. */
    async check(
      command,
      { holdMs = 0, isAttended = true, isTyped = false, writtenAt = Infinity, signal, ...rest } = {},
    ) {
      const call = toCall(command, rest);
      const chat = isAttended ? toRequesterChat(isTyped) : undefined;
      const hold = { conversation: () => ({ ...conversation, chat, writtenAt }), holdMs: () => holdMs, signal };
      const { message, pass } = await room.check(call, hold).catch((error) => failClosed(error, { warn }));
      passes.set(call.toolCallId, pass);
      return message;
    },
    finish: (toolCallId, result) => room.finish(passes.get(toolCallId), result),
    /** Types an answer to the newest request. Returns why it does not count, if it does not. */
    reply: (person, given) =>
      room.answer(room.find(room.listWaiting().at(-1).code), {
        via: 'host',
        person,
        isYes: true,
        mayApprove: true,
        ...given,
      }),
    /** Everything that left the gate, as one text. */
    output: () => JSON.stringify(heard),
    close() {
      room.abandon();
      gate.recorder.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
