// Writes openclaw.plugin.json from the settings schema. Run it after changing a setting.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import packageJson from '../package.json' with { type: 'json' };
import { secretKeys } from '../src/settings/advisers.ts';
import { pluginId, pluginRoot } from '../src/settings/paths.ts';
import { settingsSchema } from '../src/settings/schema.ts';

const jsonTypes = ['string', 'number', 'boolean', 'array', 'object', 'null'];
const labels = { hitl: 'Alibaba HITL service', apiKey: 'API key', baseUrl: 'Base URL', gatewayUrl: 'Gateway URL' };

export function buildManifest() {
  const schema = toJsonSchema(settingsSchema, { errorMode: 'ignore', typeMode: 'output' });
  return {
    id: pluginId,
    name: 'Cloud HITL',
    description: packageJson.description,
    activation: { onStartup: true, onCommands: [pluginId] },
    cliCommands: [
      { name: pluginId, description: 'Check a command, test the gate and read its audit trail', hasSubcommands: true },
    ],
    commandAliases: [{ name: 'hitl', kind: 'runtime-slash', cliCommand: pluginId }],
    configContracts: {
      dangerousFlags: [
        { path: 'enabled', equals: false },
        ...['destructive', 'secret', 'unknown'].map((effect) => ({ path: `effects.${effect}`, equals: 'allow' })),
      ],
      // With an owner, a secret that cannot be resolved fails its adviser and not the gateway's start.
      secretInputs: { paths: secretKeys.map((key) => ({ path: key, expected: 'string', ownerKind: 'capability' })) },
    },
    uiHints: Object.fromEntries(listHints(schema, [])),
    configSchema: { type: 'object', properties: relax(schema).properties },
  };
}

function listHints({ properties = {} }, parents) {
  return Object.entries(properties).flatMap(([key, schema]) => {
    const keys = [...parents, key];
    const words = key.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    const hint = {
      label: labels[key] ?? words[0].toUpperCase() + words.slice(1),
      ...(['string', 'number', 'boolean'].includes(typeof schema.default) && { placeholder: String(schema.default) }),
      ...(secretKeys.includes(keys.join('.')) && { sensitive: true }),
    };
    return [[keys.join('.'), hint], ...listHints(schema, keys)];
  });
}

// OpenClaw does not load a plugin whose config fails this schema, and a gate that is not loaded stops nothing. So the
// schema describes each key and accepts any value, and the plugin validates for itself. It holds no defaults either,
// which OpenClaw would lay over config.json.
function relax({ type = 'string', properties, items, description, enum: choices }) {
  if (properties) {
    const entries = Object.entries(properties).map(([key, schema]) => [key, relax(schema)]);
    return { description, properties: Object.fromEntries(entries) };
  }

  // The settings form picks its control by each branch's first type, and shows none for an empty branch.
  return {
    description: choices ? `${description} One of: ${choices.join(', ')}.` : description,
    anyOf: [{ type, items: items && relax(items) }, { type: [...new Set([type, ...jsonTypes])] }],
  };
}

if (import.meta.main) {
  writeFileSync(path.join(pluginRoot, 'openclaw.plugin.json'), `${JSON.stringify(buildManifest(), undefined, 2)}\n`);
}
