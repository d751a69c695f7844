import * as v from 'valibot';
import { between, choice, described, secret, section, serviceUrl, text } from './fields.ts';

export const secretKeys: readonly string[] = ['simplaix.token', 'cerone.apiKey'];

export const simplaixSchema = section({
  gatewayUrl: described('The address of the Simplaix Gateway, without /api/v1.', serviceUrl),
  providerId: described('The Simplaix provider whose rules apply. With a wrong one, Simplaix allows exec.', text),
  token: v.optional(described('The agent runtime token. Without it, SIMPLAIX_AGENT_RUNTIME_TOKEN is used.', secret)),
  toolNames: v.optional(
    described(
      'Ask about the tool (exec), or about each operation (aliyun:ecs:DeleteInstance).',
      choice(['tool', 'operation']),
    ),
    'tool',
  ),
  // Simplaix holds a request for 300 s while a person answers.
  ...sharedEntries({ timeoutSeconds: 310 }),
});

export const ceroneSchema = v.pipe(
  section({
    baseUrl: described('The address of the Cerone service.', serviceUrl),
    apiKey: v.optional(described('The Cerone API key.', secret)),
    trial: v.optional(described('Ask Cerone for a trial token when there is no API key.', v.boolean()), false),
    purpose: v.optional(
      described('What the agent is registered as doing.', text),
      'Inspect and manage cloud resources with command-line tools on behalf of an operator',
    ),
    capabilities: v.optional(described('The capabilities that the agent is registered with.', v.array(text)), ['exec']),
    environment: v.optional(
      described('The environment that the agent is registered in.', choice(['development', 'staging', 'production'])),
      'development',
    ),
    ...sharedEntries({ timeoutSeconds: 5 }),
  }),
  v.check(({ apiKey, trial }) => apiKey !== undefined || trial, 'an "apiKey", or "trial": true'),
);

export type SimplaixSettings = v.InferOutput<typeof simplaixSchema>;
export type CeroneSettings = v.InferOutput<typeof ceroneSchema>;
export type AdviserSettings = Pick<SimplaixSettings, keyof SimplaixSettings & keyof CeroneSettings>;

function sharedEntries(defaults: { timeoutSeconds: number }) {
  return {
    tools: v.optional(described('Send cloud commands only, or every tool call.', choice(['cloud', 'all'])), 'cloud'),
    skipTools: v.optional(
      described('Tools whose calls are sent only if they hold a cloud command.', v.array(text)),
      [],
    ),
    onFailure: v.optional(
      described('With no usable reply: pass reads and ask a person about the rest, or block.', choice(['ask', 'deny'])),
      'ask',
    ),
    timeoutSeconds: v.optional(described('How long to wait for a reply.', between(0.1, 3600)), defaults.timeoutSeconds),
  };
}
