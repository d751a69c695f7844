export const scopeKeys = [
  'profile',
  'account',
  'region',
  'project',
  'subscription',
  'context',
  'namespace',
  'workspace',
] as const;
export type ScopeKey = (typeof scopeKeys)[number];

/** Where an operation lands. A key that is absent does not apply. One that is `null` applies and is unresolved. */
export type Scope = Partial<Record<ScopeKey, string | null>>;

/** The keys that apply, with their values, in the order in which they are shown. */
export function listScope(scope: Scope): Array<[ScopeKey, string | null]> {
  return scopeKeys.filter((key) => scope[key] !== undefined).map((key) => [key, scope[key]!]);
}
