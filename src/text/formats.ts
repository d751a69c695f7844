import { loadAll } from 'js-yaml';
import json5 from 'json5';
import { parse } from 'smol-toml';

/** Every document in a YAML or JSON text. As with the other parsers, an error may quote the text, so never show it. */
export function parseYaml(text: string): unknown[] {
  return loadAll(text);
}

export function parseJson5(text: string): unknown {
  return json5.parse(text);
}

export function parseToml(text: string): Record<string, unknown> {
  return parse(text);
}
