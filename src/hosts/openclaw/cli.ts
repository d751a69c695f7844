import type { DoctorContext } from '../../cli/doctor/run.ts';
import { pluginId } from '../../settings/paths.ts';
import { callGateway } from './gateway.ts';
import type { Api } from './types.ts';

const description = 'Check commands, read the audit trail and see whether the gate is on';

/** Mounts the standalone command as `openclaw cloud-hitl …`. */
export function registerCli(api: Api): void {
  api.registerCli(
    ({ program }) => {
      program
        .command(pluginId)
        .description(description)
        .helpOption(false)
        .allowUnknownOption()
        .argument('[words...]')
        .action(async (words: string[]) => {
          const [{ runCli }, { createCliContext }] = await Promise.all([
            import('../../cli/run.ts'),
            import('../../cli/context.ts'),
          ]);
          const context: DoctorContext = createCliContext();
          context.callHost = (method, parameters) => callGateway(method, parameters, 'operator.admin');
          process.exitCode = await runCli(words, context);
        });
    },
    { descriptors: [{ name: pluginId, description, hasSubcommands: true }] },
  );
}
