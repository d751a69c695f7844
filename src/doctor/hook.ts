import { attempt, type CallGateway, type Check, probe } from './protocol.ts';

/** Harmless tools. A gateway's tool policy may withhold any one of them. */
const probeTools = ['session_status', 'agents_list', 'sessions_list'];

const fix =
  'Start the gateway. If it is running, run "openclaw plugins enable cloud-hitl", see that plugins.allow lists it and that "enabled" is true in its settings, then "openclaw gateway restart".';

/** Sends a tool call through the running gateway. `plugins list` can call a plugin enabled that never loaded there. */
export function checkHook(callGateway: CallGateway): Promise<Check> {
  return attempt('Hook', fix, async () => {
    for (const name of probeTools) {
      const reply = await callGateway('tools.invoke', { name, args: { [probe.parameter]: true } }).catch(
        (error: Error) => {
          throw new Error(`The gateway could not be reached: ${error.message.split('\n')[0]}`);
        },
      );
      const { error } = reply as { error?: { code?: string; message?: string } };
      if (error?.message?.includes(probe.reply)) {
        return 'The running gateway sent a test call through the hook.';
      }

      if (error?.code !== 'not_found') {
        throw new Error(
          'A test call went through the running gateway without meeting the hook, so nothing is checked.',
        );
      }
    }

    throw new Error(`The hook could not be tested, because the gateway offers none of ${probeTools.join(', ')}.`);
  });
}
