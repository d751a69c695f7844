import { statSync } from 'node:fs';
import { delimiter, resolve, sep } from 'node:path';
import { expandHome } from '../../machine/machine.ts';
import type { Reason } from '../../model/reason.ts';
import { escapeRegExp } from '../../text/escape.ts';
import { longestPlainPart } from '../../text/glob.ts';
import { listNames } from '../../text/lists.ts';
import { indexClis } from '../guarded.ts';
import { because } from '../reasons.ts';
import type { Survey } from '../survey.ts';
import type { Guarded } from '../types.ts';
import { followLinks } from './links.ts';

export type Protected = {
  holds: Reason;
  /** Reading it needs approval too. */
  secret: boolean;
  /** A pattern for the text that makes it a secret, where only some text does. */
  secretIf?: string;
  /** It is one of the gate's own files. */
  isOwn?: boolean;
  /** The provider whose scope a change to it may move. */
  provider?: string;
};

/** A protected file, or a folder with all that is in it. */
export type Location = Protected & {
  path: string;
  /** The files that are there, once a search has asked. */
  files?: string[];
  /** The path's segments in lower case. The last may hold a `*`. */
  segments: string[];
  /** How many segments name the folder that it belongs to, such as a hidden one in the home. */
  folderDepth: number;
};

/** The places that a path with some first segments may still lead to, and the same for its next segment. */
export type Branch = { locations: Location[]; below: Map<string, Branch> };

export type Locations = {
  root: Branch;
  /** Files that are protected by their last segments, in whatever folder. */
  anywhere: Array<Protected & { segments: string[] }>;
  /** Fits any path that has a segment of one of those. */
  anywhereHint: RegExp;
  /** The parts of a path that give a place away, in code or after an unknown folder. */
  mentions: Array<Protected & { names: readonly string[]; ending: string }>;
  home: string;
  /** The inherited variables that locate protected places, and `HOME`. */
  variables: Record<string, string>;
  /** Where the working folders that were used lead. */
  realFolders: Map<string, string>;
};

// Links to the protected places seldom change, and following them costs more than the rest of a verdict.
// So they are kept for this many milliseconds.
const maximumAge = 1000;
const cache = new WeakMap<Guarded, { env: object; time: number; locations: Locations }>();
const variableRoot = /^\$(?:(\w+)|\{(\w+):-([^}]*)\})/;

/** The places that the grammars and the caller protect, as written and with links followed. */
export function resolveLocations(survey: Survey): Locations {
  const { guarded, inheritedEnv: env } = survey.options;
  const cached = cache.get(guarded);
  const now = Date.now();
  if (cached?.env === env && cached.locations.home === survey.home && Math.abs(now - cached.time) < maximumAge) {
    return cached.locations;
  }

  const locations = listLocations(survey);
  cache.set(guarded, { env, time: now, locations });
  return locations;
}

function listLocations(survey: Survey): Locations {
  const { home, inheritedEnv } = survey;
  const { guarded } = survey.options;
  const variables: Record<string, string> = Object.assign(
    { HOME: home },
    ...guarded.guards.map((guard) => guard.locate?.(inheritedEnv, home)),
  );
  const files = indexClis(guarded).all.flatMap(({ grammar, provider }) =>
    (grammar.files ?? []).map(({ path, holds, secret = false, secretIf, mentions = [] }) => ({
      path,
      mentions,
      place: { holds: grammar.because(holds), secret, secretIf, provider: provider?.name },
    })),
  );

  // The default place stays protected when a variable moves it, because the command may unset that variable.
  const spell = (path: string): string[] => {
    const [root = '', bare, braced, fallback = ''] = variableRoot.exec(path) ?? [];
    const name = bare ?? braced;
    const value = name && (variables[name] ?? inheritedEnv[name]);
    if (value) {
      variables[name!] = value;
    }

    const roots = name ? [...(value ?? '').split(delimiter), fallback].filter(Boolean) : [''];
    return roots.map((each) => resolve(expandHome(each + path.slice(root.length), home)));
  };

  const named = files.flatMap(({ path, place }) =>
    path.startsWith('**/') ? [] : spell(path).map((each) => ({ path: each, place })),
  );
  const own = guarded.paths.map((path) => ({
    path,
    place: {
      holds: because('own-files'),
      isOwn: true,
      secret: statSync(path, { throwIfNoEntry: false })?.isFile() === true,
    },
  }));
  const folders = Object.values(variables).filter((value) => value !== home);
  const locations = [...named, ...own].flatMap(({ path, place }) => {
    const below = countBelowFolder(path, home, folders);
    return [...new Set([path, followLinks(path, survey)])].map((spelling) => {
      const segments = splitPath(spelling);
      return { ...place, path: spelling, segments, folderDepth: segments.length - below };
    });
  });
  const anywhere = files.flatMap(({ path, place }) =>
    path.startsWith('**/') ? { ...place, segments: path.toLowerCase().split('/').slice(1) } : [],
  );
  const hints = new Set(
    anywhere
      .flatMap(({ segments }) => segments)
      .map(longestPlainPart)
      .filter(Boolean),
  );
  return {
    root: { locations, below: new Map() },
    anywhere,
    anywhereHint: new RegExp([...hints].map(escapeRegExp).join('|'), 'i'),
    mentions: files.flatMap(({ mentions, place }) =>
      mentions.map((line) => {
        const names = listNames(line.toLowerCase());
        return { ...place, names, ending: `/${names.join('/')}` };
      }),
    ),
    home,
    variables,
    realFolders: new Map(),
  };
}

// A place belongs to a folder that a variable names, or to a program's hidden folder in the home. Any other parent
// holds much else.
function countBelowFolder(path: string, home: string, folders: string[]): number {
  const hidden = /^[/\\](?:\.(?:config|cache|local[/\\]share)[/\\][^/\\]+|\.[^/\\]+)/.exec(
    path.startsWith(home + sep) ? path.slice(home.length) : '',
  )?.[0];
  const folder = folders.find((each) => path.startsWith(each + sep)) ?? (hidden && home + hidden);
  return folder ? splitPath(path.slice(folder.length)).length : 0;
}

/** Letter case is dropped because macOS and Windows ignore it. */
export function splitPath(path: string): string[] {
  return path.toLowerCase().split(sep).filter(Boolean);
}
