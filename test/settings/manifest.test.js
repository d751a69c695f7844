import { expect, test } from 'vitest';
import manifest from '../../openclaw.plugin.json' with { type: 'json' };
import { buildManifest } from '../../scripts/write-manifest.js';

function listNodes(node, key = '') {
  const children = Object.entries(node.properties ?? {});
  return [[key, node], ...children.flatMap(([name, child]) => listNodes(child, key ? `${key}.${name}` : name))];
}

const settings = listNodes(manifest.configSchema).slice(1);

test('the manifest is current; if not, run scripts/write-manifest.js', () => {
  expect(manifest).toEqual(buildManifest());
});

test('the plugin loads when the gateway starts', () => {
  expect(manifest).toMatchObject({ id: 'cloud-hitl', activation: { onStartup: true } });
});

test('every setting has a description and a label', () => {
  expect(settings.map(([key]) => key)).toContain('simplaix.token');
  expect(settings.filter(([key, { description }]) => !description || !manifest.uiHints[key].label)).toEqual([]);
});

test('no value of any setting can keep the gate from loading', () => {
  for (const [key, { description, properties, anyOf, ...constraints }] of settings) {
    expect(constraints, key).toEqual({});
    const anything = { type: expect.arrayContaining(['string', 'number', 'boolean', 'array', 'object', 'null']) };
    expect(anyOf?.at(-1), key).toEqual(properties ? undefined : anything);
  }
});
