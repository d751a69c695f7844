import { pluginId } from '../../settings/paths.ts';
import { registerNotices } from './chat/notice.ts';
import { registerCli } from './cli.ts';
import { registerCommand } from './command.ts';
import { registerDoctor } from './doctor/in-gateway.ts';
import { registerHooks } from './hooks/register.ts';
import { registerPage } from './page.ts';
import { registerService } from './service.ts';
import type { Api } from './types.ts';

export default {
  id: pluginId,
  name: 'Cloud HITL',
  description: 'Lets cloud reads through and holds risky cloud commands until a person approves',
  // Nothing here reads the settings or the disk: a plugin that throws while it loads is simply left out.
  register(api: Api): void {
    registerCli(api);
    if (api.registrationMode === 'cli-metadata') {
      return;
    }

    registerHooks(api);
    registerService(api);
    registerCommand(api);
    registerNotices(api);
    registerDoctor(api);
    registerPage(api);
  },
};
