import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { grammars } from '../../grammar/data.ts';
import type { Survey } from '../survey.ts';
import { followLinks } from './links.ts';

/** A protected file, or a folder with all that is in it. */
export type Location = {
  /** The path's segments in lower case. The last may hold a `*`. */
  segments: string[];
  /** How many segments name the folder that it belongs to, such as `~/.aliyun`. */
  folderDepth: number;
  holds: string;
  /** Reading it needs approval too. */
  secret: boolean;
};

export type Folder = {
  written: string;
  /** Where it is with links followed. */
  real: string;
  /** Under neither name does it lie above or inside a protected place. */
  isClear: boolean;
};

export type Locations = {
  all: Location[];
  home: string;
  state: string;
  config: string;
  /** The working folder that was last used. */
  folder?: Folder;
};

// Links to the protected places seldom change, and following them costs more than the rest of a verdict.
const lifetimeMilliseconds = 1000;
let cached: { key: Array<string | undefined>; expires: number; locations: Locations } | undefined;

/** The places that the grammars and the caller protect, as written and with links followed. */
export function resolveLocations(survey: Survey): Locations {
  const { home } = survey;
  const { inheritedEnv, protectedPaths = [] } = survey.options;
  const { OPENCLAW_STATE_DIR: stateVariable, OPENCLAW_CONFIG_PATH: configVariable } = inheritedEnv;
  const key = [home, stateVariable, configVariable, ...protectedPaths];
  const now = performance.now();
  if (
    cached?.key.length === key.length &&
    now < cached.expires &&
    cached.key.every((part, index) => part === key[index])
  ) {
    return cached.locations;
  }

  const state = resolve(expandHome(stateVariable?.trim() || '~/.openclaw', home));
  const config = resolve(expandHome(configVariable?.trim() || join(state, 'openclaw.json'), home));
  const roots: Record<string, string> = { '~': home, '<state>': state, '<config>': config };
  const named = grammars
    .flatMap((grammar) => grammar.files ?? [])
    .map(({ path, holds, secret = false }) => ({
      path: resolve(path.replace(/^(?:~|<\w+>)/, (root) => roots[root]!)),
      holds,
      secret,
    }));
  const given = protectedPaths.map((typed) => {
    const path = resolve(expandHome(typed, home));
    return { path, holds: "the gate's own files", secret: existsSync(path) && statSync(path).isFile() };
  });

  const all = [...named, ...given].flatMap(({ path, holds, secret }) => {
    const below = countBelowFolder(path, { home, state });
    return [...new Set([path, followLinks(path, survey)])].map((spelling) => {
      const segments = splitPath(spelling);
      return { segments, folderDepth: segments.length - below, holds, secret };
    });
  });
  cached = { key, expires: now + lifetimeMilliseconds, locations: { all, home, state, config, folder: undefined } };
  return cached.locations;
}

// A place belongs to OpenClaw's state folder or to a hidden folder in the home. Any other parent holds much else.
function countBelowFolder(path: string, { home, state }: Pick<Locations, 'home' | 'state'>): number {
  if (path.startsWith(state + sep)) {
    return splitPath(path.slice(state.length)).length;
  }

  return basename(dirname(path)).startsWith('.') && dirname(dirname(path)) === resolve(home) ? 1 : 0;
}

export function expandHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') || path.startsWith(`~${sep}`) ? home + path.slice(1) : path;
}

/** Letter case is dropped because macOS and Windows ignore it. */
export function splitPath(path: string): string[] {
  return path.toLowerCase().split(sep).filter(Boolean);
}
