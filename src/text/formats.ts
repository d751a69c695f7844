/** Every document in a YAML or JSON text. As with the other parsers, an error may quote the text, so never show it. */
export function parseYaml(text: string): unknown[] {
  return (load('js-yaml') as typeof import('js-yaml')).loadAll(text);
}

export function parseJson5(text: string): unknown {
  return (load('json5') as typeof import('json5')).parse(text);
}

export function parseToml(text: string): Record<string, unknown> {
  return (load('smol-toml') as typeof import('smol-toml')).parse(text);
}

export function parseIni(text: string): Record<string, unknown> {
  return (load('ini') as typeof import('ini')).parse(text);
}

/** Loads a parser on first use. Most commands need none, and even setting up the loader takes longer than a verdict. */
export function load(name: string): unknown {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)(name);
}
