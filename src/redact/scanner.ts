import { listScope } from '../model/scope.ts';
import { findSecrets, isPlainWord } from './text.ts';
import type { Found, Naming } from './types.ts';

/** Finds secrets in the texts of one command, many of which are asked about several times, and knows what to spare. */
export class Scanner {
  readonly #operations: readonly Naming[];
  readonly #holdsSecret: (decoded: string) => boolean;
  readonly #results = new Map<string, readonly Found[]>();
  #names: Set<string> | undefined;
  #subjects: Set<string> | undefined;

  constructor(operations: readonly Naming[], holdsSecret: (decoded: string) => boolean) {
    this.#operations = operations;
    this.#holdsSecret = holdsSecret;
  }

  /** The names of the command's operations. No mask covers these: a password may well be `DeleteInstance`. */
  get names(): Set<string> {
    return (this.#names ??= new Set(this.#operations.flatMap(listOwnNames)));
  }

  /** Those, with their scopes, targets and other ids. Only a sure secret is masked in these. */
  get subjects(): Set<string> {
    return (this.#subjects ??= new Set([...this.names, ...this.#operations.flatMap(listSubjects)]));
  }

  /** Whether this value, which may be a secret, is what an operation acts on. `--key` names only an object. */
  spares(name: string, value: string): boolean {
    return (
      this.subjects.has(value) && (!/^-.*key$/i.test(name) || [...this.names].some((word) => /object/i.test(word)))
    );
  }

  find(text: string): readonly Found[] {
    if (isPlainWord(text)) {
      return [];
    }

    let spans = this.#results.get(text);
    if (!spans) {
      spans = findSecrets(text, this.#holdsSecret);
      this.#results.set(text, spans);
    }

    return spans.length === 0
      ? spans
      : spans.filter(({ start, end, unsure }) => !unsure || !this.subjects.has(text.slice(start, end)));
  }
}

function listOwnNames({ cli, service, action, effect }: Naming): string[] {
  const isNamed = effect !== 'unknown' && /^[a-z][a-z -]*$/i.test(action);
  return isNamed ? [cli, service, action, ...action.split(' ')] : [cli];
}

// The key of an object is the end of its address.
function listSubjects({ scope, targets }: Naming): string[] {
  return [
    ...listScope(scope).map(([, value]) => value ?? ''),
    ...targets.flatMap(({ text }) => [text, text.replace(/^\w+:\/\/[^/]*\//, '')]),
  ];
}
