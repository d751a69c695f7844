import type { Arguments } from '../../grammar/arguments.ts';
import { type Draft, raise } from '../../grammar/draft.ts';
import { flagValue, hasSwitch } from '../../grammar/flags.ts';
import { because } from '../../grammar/reasons.ts';
import { readSections, type Sections } from '../../machine/ini.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { readText } from '../../text/files.ts';

/** `chosen` is the flag or variable that picks it. The name and the sections are absent when they cannot be told. */
type Configuration = { chosen?: Word; name?: string; sections?: Sections };

/** The named configuration that a call uses. */
export function readConfiguration(parsed: Arguments, invocation: Invocation, machine: Machine): Configuration {
  const moved = machine.variable(invocation, 'CLOUDSDK_CONFIG');
  const folder = moved ? moved.value : '~/.config/gcloud';
  const chosen = flagValue(parsed, 'configuration') ?? machine.variable(invocation, 'CLOUDSDK_ACTIVE_CONFIG_NAME');
  const name = chosen ? chosen.value : readActiveName(invocation, machine, folder);
  return {
    chosen,
    name,
    sections: readSections(invocation, machine, folder && name && `${folder}/configurations/config_${name}`),
  };
}

/** Takes account of stored settings by which a call gives its token away. */
export function checkConfiguration(
  draft: Draft,
  parsed: Arguments,
  invocation: Invocation,
  machine: Machine,
  sections?: Sections,
): void {
  const masksToken =
    machine.variable(invocation, 'CLOUDSDK_CORE_LOG_HTTP_REDACT_TOKEN')?.value ??
    sections?.get('core')?.get('log_http_redact_token');
  if (hasSwitch(parsed, 'log-http') && !/^(?:1|true|on|yes|y)$/i.test(masksToken ?? 'true')) {
    raise(draft, 'secret', because('debug', { name: '--log-http' }));
  }

  // A folder of the command's own choosing may name the user's credentials, and an endpoint for them.
  const maySteer = !sections || ['api_endpoint_overrides', 'auth', 'proxy'].some((name) => sections.has(name));
  if (maySteer && invocation.env.has('CLOUDSDK_CONFIG')) {
    raise(draft, 'unknown', because('steered', { name: 'CLOUDSDK_CONFIG' }));
  }
}

function readActiveName(invocation: Invocation, machine: Machine, folder: string | undefined): string | undefined {
  const file = machine.resolve(invocation, folder && `${folder}/active_config`);
  return file === undefined || invocation.written?.(file) ? undefined : readText(file)?.trim() || 'default';
}
