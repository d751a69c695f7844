import type { OpenClawPluginApi } from 'openclaw/plugin-sdk/plugin-entry';

export type Api = OpenClawPluginApi;

export type HostConfig = Api['config'];

/** The part of `before_tool_call`'s event that the plugin reads. */
export type ToolEvent = {
  toolName: string;
  params: Record<string, unknown>;
  toolKind?: string;
  toolCallId?: string;
  runId?: string;
  derivedPaths?: readonly string[];
};

export type Sender = { channel?: string; accountId?: string; senderId?: string };

export type ToolContext = {
  agentId?: string;
  sessionKey?: string;
  abortSignal?: AbortSignal;
  channelId?: string;
  requester?: Sender & { senderIsOwner?: boolean };
};

export type ToolResultEvent = Pick<ToolEvent, 'toolName' | 'params' | 'toolKind' | 'toolCallId' | 'runId'> & {
  result?: unknown;
  error?: string;
};

/** What the host adds to a tool's result. */
export type Details = {
  status?: unknown;
  exitCode?: unknown;
  /** The process of a command that went on in the background. */
  sessionId?: unknown;
  durationMs?: unknown;
  /** All that a command printed. */
  aggregated?: unknown;
};

/** The host's live configuration. It hands that out read-only, yet its own functions ask for the writable type. */
export function currentConfig(api: Api): HostConfig {
  return api.runtime.config.current() as HostConfig;
}
