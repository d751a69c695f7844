import { respond } from '../../page/respond.ts';
import { pluginId } from '../../settings/paths.ts';
import { resolveRuntime } from './runtime.ts';
import type { Api } from './types.ts';

const PATH = `/plugins/${pluginId}/activity`;

/** Adds the read-only tab. The gateway authenticates each request, by its token or the Control UI's frame cookie. */
export function registerPage(api: Api): void {
  api.registerHttpRoute({
    path: PATH,
    auth: 'gateway',
    match: 'exact',
    handler(request, response) {
      const { settings, settingsError, installation, room, warn } = resolveRuntime(api);
      respond(request, response, {
        directory: installation.dataDirectory,
        settings,
        settingsError,
        waiting: room.listWaiting(),
        themeMessage: 'openclaw:widget-theme',
        warn,
      });
      return true;
    },
  });
  api.session.controls.registerControlUiDescriptor({
    surface: 'tab',
    id: 'activity',
    slug: pluginId,
    label: 'Cloud HITL',
    description: 'Cloud commands that are waiting for a person, and what was decided.',
    icon: 'shieldCheck',
    group: 'control',
    path: PATH,
    requiredScopes: ['operator.read'],
  });
}
