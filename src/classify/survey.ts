import { homedir } from 'node:os';
import { readConfiguration, type Reading } from '../providers/aliyun/config-file.ts';
import { type Entry, readLink } from './protection/links.ts';
import { type Locations, resolveLocations } from './protection/locations.ts';
import type { ClassifyOptions } from './types.ts';

type Surroundings = Pick<ClassifyOptions, 'home' | 'inheritedEnv' | 'protectedPaths' | 'elsewhere'>;

/** What one classification learns of this machine. It looks each thing up once, and the next classification afresh. */
export class Survey {
  readonly options: Surroundings;
  readonly home: string;
  #configuration: Reading | undefined;
  #locations: Locations | undefined;
  #variables: Map<string, string | undefined> | undefined;
  #links: Map<string, Entry> | undefined;

  constructor(options: Surroundings) {
    this.options = options;
    this.home = options.home ?? homedir();
  }

  get configurationPath(): string {
    return `${this.home}/.aliyun/config.json`;
  }

  get configuration(): Reading {
    return (this.#configuration ??= readConfiguration(this.configurationPath));
  }

  get locations(): Locations {
    return (this.#locations ??= resolveLocations(this));
  }

  /** Each read of `process.env` is a call into native code. */
  readVariable(name: string): string | undefined {
    this.#variables ??= new Map();
    if (!this.#variables.has(name)) {
      this.#variables.set(name, this.options.inheritedEnv[name]);
    }

    return this.#variables.get(name);
  }

  readLink(path: string): Entry {
    this.#links ??= new Map();
    const entry = this.#links.get(path) ?? readLink(path);
    this.#links.set(path, entry);
    return entry;
  }
}
