import { listScope } from '../model/scope.ts';
import { findSecrets } from './text.ts';
import type { Found, Naming } from './types.ts';

/** Finds secrets in the texts of one command, many of which are asked about several times, and knows what to spare. */
export class Scanner {
  /** The names of the command's operations. No mask covers these: a password may well be `DeleteInstance`. */
  readonly names = new Set<string>();
  /** Those, with their scopes, targets and other ids. Only a sure secret is masked in these. */
  readonly subjects = new Set<string>();
  readonly #results = new Map<string, readonly Found[]>();
  readonly #holdsSecret: (decoded: string) => boolean;

  constructor(operations: readonly Naming[], holdsSecret: (decoded: string) => boolean) {
    this.#holdsSecret = holdsSecret;
    for (const { cli, service, action, effect, scope, targets } of operations) {
      const isNamed = effect !== 'unknown' && /^[a-z][a-z -]*$/i.test(action);
      for (const name of isNamed ? [cli, service, action, ...action.split(' ')] : [cli]) {
        this.names.add(name);
        this.subjects.add(name);
      }

      for (const [, value] of listScope(scope)) {
        this.subjects.add(value ?? '');
      }

      // The key of an object is the end of its address.
      for (const { text } of targets) {
        this.subjects.add(text).add(text.replace(/^\w+:\/\/[^/]*\//, ''));
      }
    }
  }

  /** Whether this value, which may be a secret, is what an operation acts on. `--key` names only an object. */
  spares(name: string, value: string): boolean {
    return (
      this.subjects.has(value) && (!/^-.*key$/i.test(name) || [...this.names].some((word) => /object/i.test(word)))
    );
  }

  find(text: string): readonly Found[] {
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
