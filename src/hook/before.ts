import { createAdvisers } from '../advisers/list.ts';
import type { Adviser, Memory } from '../advisers/types.ts';
import type { AuditLog } from '../audit/types.ts';
import type { Classification, ClassifyOptions } from '../classify/types.ts';
import { Gate } from '../gate/gate.ts';
import type { Call, Warn } from '../gate/types.ts';
import type { Language } from '../model/reason.ts';
import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';
import { interruptAfter } from './deadline.ts';
import { openMemory } from './memory.ts';
import type { Hook, HookInput, Stop } from './types.ts';

/** This machine's gate, as a hook finds it. */
export type Setup = Installation & {
  settings: Settings;
  /** What is wrong with the real settings, when `settings` are only the defaults. */
  settingsError?: string;
  classifyOptions: ClassifyOptions;
  language: Language;
  warn: Warn;
};

/** Decides on a tool call. A call that may run gets no answer, so that the host's own permissions still apply. */
export async function beforeCall(hook: Hook, input: HookInput, setup: Setup): Promise<Stop | undefined> {
  const call = toCall(hook, input);
  const { gate, ...tools } = createGate(hook, setup);
  const unseen = await Promise.all(
    call.actions.map((action) => (action.kind === 'shell' ? (hook.findUnseen?.(action.command) ?? []) : [])),
  );
  const review = interruptAfter(() => gate.judge(call, withFindings(gate.classify(call.actions), unseen.flat())));
  if (!gate.isOfInterest(review)) {
    return undefined;
  }

  // Most calls have ended above, and pay nothing for the store or for approvals.
  const { decide } = await import('./decide.ts');
  return decide(review, { gate, ...tools }, { hook, input, setup });
}

/** `store` gets its log only when there is something to record. */
export type Parts = { gate: Gate; advisers: Adviser[]; memory: Memory; store: { log?: AuditLog } };

export function createGate(hook: Hook, setup: Setup): Parts {
  const { settings, dataDirectory } = setup;
  const memory = openMemory(dataDirectory, 'memory');
  const advisers = createAdvisers(settings, { ...setup, memory });
  const store: Parts['store'] = {};
  const gate = new Gate({
    ...setup,
    advisers,
    memory,
    classifyOptions: {
      ...setup.classifyOptions,
      shell: hook.shell ?? setup.classifyOptions.shell,
    },
    log: { append: (event, options) => store.log!.append(event, options), close: () => store.log?.close() },
  });
  return { gate, advisers, memory, store };
}

export function toCall(hook: Hook, input: HookInput): Call {
  const { tool_input: parameters, session_id: sessionKey, cwd, tool_use_id: id, timestamp } = input;
  const { toolName, actions } = hook.read(input);
  return {
    toolName,
    actions,
    isReadOnly: actions.length > 0 && actions.every((action) => action.kind === 'file' && action.access === 'read'),
    toolCallId: String(id ?? timestamp ?? Date.now()),
    host: hook.name,
    agentId: hook.name,
    sessionKey,
    // The same words do something else in another folder.
    parameters: { ...parameters, hook_cwd: cwd },
  };
}

function withFindings(classification: Classification, more: Classification['findings']): Classification {
  const { findings, scripts } = classification;
  return more.length === 0
    ? classification
    : { findings: [...findings, ...more], scripts, command: classification.command };
}
