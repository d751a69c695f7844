import { listAdviserSecrets } from '../advisers/list.ts';
import type { Variables } from '../model/action.ts';
import type { Settings } from '../settings/schema.ts';

/** The variables with which an agent could answer its own confirmations, or sign records. Copies count too. */
export function listOwnVariables(settings: Settings, env: Variables): string[] {
  const { key } = settings.audit;
  const signingKey = key?.startsWith('env:') && env[key.slice('env:'.length)]?.trim();
  const secrets = [...listAdviserSecrets(settings, env), signingKey].filter(Boolean);
  // Listing a process's variables is slow.
  return secrets.length > 0 ? Object.keys(env).filter((name) => secrets.includes(env[name]?.trim())) : [];
}
