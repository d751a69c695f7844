import type { OpenClawPluginApi } from 'openclaw/plugin-sdk/plugin-entry';
import { pluginId } from '../../settings/paths.ts';
import type { PageSource } from '../../page/document.ts';
import { respond } from '../../page/respond.ts';

const PATH = `/plugins/${pluginId}/activity`;

/** Adds the read-only tab. The gateway authenticates each request, by its token or the Control UI's frame cookie. */
export function registerPage(api: OpenClawPluginApi, source: PageSource): void {
  api.registerHttpRoute({
    path: PATH,
    auth: 'gateway',
    match: 'exact',
    handler(request, response) {
      respond(request, response, source);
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
