import { Machine } from '../machine/machine.ts';
import { getOrCreate } from '../text/lazily.ts';
import { type Link, readLink } from './protection/links.ts';
import { type Locations, resolveLocations } from './protection/locations.ts';
import { listSecretVariables } from './secrets.ts';
import type { ClassifyOptions } from './types.ts';

/** The machine with its protected places. One classification looks each thing up once, and the next one afresh. */
export class Survey extends Machine {
  readonly options: ClassifyOptions;
  #locations: Locations | undefined;
  #secretVariables: string[] | undefined;
  #links: Map<string, Link> | undefined;

  constructor(options: ClassifyOptions) {
    super(options);
    this.options = options;
  }

  get locations(): Locations {
    return (this.#locations ??= resolveLocations(this));
  }

  /** The inherited variables that hold a cloud's credentials. Listing a process's variables is slow. */
  get secretVariables(): string[] {
    return (this.#secretVariables ??= listSecretVariables(this.options.guarded, this.inheritedEnv));
  }

  readLink(path: string): Link {
    return getOrCreate((this.#links ??= new Map<string, Link>()), path, readLink);
  }
}
