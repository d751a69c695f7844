/** A set of rules, one bit each. Whole sets are joined and crossed in one step, however many rules there are. */
export type RuleSet = bigint;

type Node = { rules: RuleSet; next?: Map<number, Node>; anyOne?: Node; star?: Node };

/**
 * Many globs matched at once, without regard to case. `*` is any text, slashes included, and `?` is any character.
 * The globs share a trie, so the time for a text depends on its length and not on how many globs there are.
 */
export class GlobIndex {
  /** The rules that have a glob here. */
  rules: RuleSet = 0n;
  readonly #root: Node = createNode();

  add(glob: string, rules: RuleSet): void {
    this.rules |= rules;
    let node = this.#root;
    for (const character of glob.toLowerCase().replaceAll(/\*+/g, '*').split('')) {
      node = grow(node, character);
    }

    node.rules |= rules;
  }

  match(text: string): RuleSet {
    const folded = text.toLowerCase();
    // A star that has been reached stays alive to the end, so nothing is ever tried twice.
    const stars: Node[] = [];
    let current: Node[] = [];
    enter(this.#root, current, stars);
    for (let index = 0; index < folded.length && (current.length > 0 || stars.some(hasMore)); index++) {
      current = step(current, stars, folded.charCodeAt(index));
    }

    return current.reduce(addRules, stars.reduce(addRules, 0n));
  }

  /** The rules whose glob is `*`, and so holds for a value that is not known. */
  matchAnything(): RuleSet {
    return this.#root.star?.rules ?? 0n;
  }
}

function createNode(): Node {
  return { rules: 0n, next: undefined, anyOne: undefined, star: undefined };
}

function grow(node: Node, character: string): Node {
  if (character === '*') {
    return (node.star ??= createNode());
  }

  if (character === '?') {
    return (node.anyOne ??= createNode());
  }

  const child = node.next?.get(character.charCodeAt(0)) ?? createNode();
  (node.next ??= new Map()).set(character.charCodeAt(0), child);
  return child;
}

function step(current: Node[], stars: Node[], code: number): Node[] {
  const reached: Node[] = [];
  const count = current.length + stars.length;
  for (let index = 0; index < count; index++) {
    const node = index < current.length ? current[index]! : stars[index - current.length]!;
    enter(node.next?.get(code), reached, stars);
    enter(node.anyOne, reached, stars);
  }

  return reached;
}

function enter(node: Node | undefined, reached: Node[], stars: Node[]): void {
  if (node === undefined) {
    return;
  }

  reached.push(node);
  if (node.star !== undefined && !stars.includes(node.star)) {
    stars.push(node.star);
  }
}

function hasMore(node: Node): boolean {
  return node.next !== undefined || node.anyOne !== undefined;
}

function addRules(rules: RuleSet, node: Node): RuleSet {
  return node.rules === 0n ? rules : rules | node.rules;
}
