import { lookUp } from '../../grammar/names.ts';
import { isListed, listNames } from '../../text/lists.ts';
import { kubectl } from './grammars.ts';

const shortNames: Record<string, string> = kubectl.own.kinds;

/** The one name of a kind: `pod` for `po`, `pods` and `Pod.v1.`. */
export function nameKind(typed: string): string {
  const name = typed.trim().toLowerCase().split('.')[0]!;
  return lookUp(shortNames, name) ?? name.replace(/ies$/, 'y').replace(/(?<=ss|us|is|x)es$|(?<![sui])s$/, '');
}

/** The other names under which a rule should find a kind. */
export function listSpellings(kind: string): string[] {
  if (kind === 'all') {
    return listNames(kubectl.own.all).flatMap((each) => [each, ...listSpellings(each)]);
  }

  const plural = /[sx]$/.test(kind) ? `${kind}es` : `${kind.replace(/(?<![aeo])y$/, 'ie')}s`;
  return [plural, ...Object.keys(shortNames).filter((name) => shortNames[name] === kind)];
}

export function isClusterWide(kind: string): boolean {
  return isListed(kind, kubectl.own.clusterWide);
}
