import type { Definition, Primitive, Program } from '../syntax/form.ts';
import type { Script, Sdk, SdkReading } from '../types.ts';

/** Everything that an expression may be. It is empty where nothing has been assigned yet. */
export type Value = readonly Atom[];
export type Atom = Primitive | List | Shape | Thing | Closure | Native | Outside;

/** Whatever can be assigned to: a variable, a field, or the content of a list. */
export type Cell = {
  value: Value;
  /** When it was made, by the trace's clock. */
  born: number;
  /** When the oldest of its present values was written. */
  since: number;
  writtenAt: number;
  /** What a callback may put in it at any moment. */
  sticky?: Value;
  alias?: () => Value;
  scope?: Bindings;
};

/** An item of a list or an argument of a call. One that `isMany` stands for any number of them. */
export type Slot = { value: Value; isMany?: boolean };
/** One of the layouts that a list may have. Shapes are found only in a list's cell. */
export type Shape = { kind: 'shape'; slots: readonly Slot[] };
export type List = { kind: 'list'; cell: Cell };

/** A dictionary, an object, a class or a module. Fields whose names start with `%` are the tracer's own. */
export type Thing = {
  kind: 'thing';
  role: 'record' | 'map' | 'instance' | 'class' | 'module' | 'super';
  fields: Map<string, Cell>;
  /** What was stored under unknown keys. */
  other: Cell;
  /** Changes whenever a field is added. */
  size: Cell;
  /** An instance's class, or a class's bases. */
  parents: Value;
  /** What a missing key gives. */
  missing?: (key: string) => Value;
  /** The instance that `super` stands for. */
  receiver?: Value;
  /** The fields that a data class takes as arguments. */
  declared?: readonly string[];
};

export type Closure = {
  kind: 'closure';
  node: Definition;
  scope: Bindings;
  role?: 'static' | 'class' | 'getter';
  receiver?: Value;
  /** What its copies share. */
  shared: { isCalled: boolean; own?: Thing; fallbacks: Array<Value | undefined> };
};

export type Native = { kind: 'native'; call: (given: CallArguments) => Value };

/** Something from a library whose source is not read, known by the path that led to it. */
export type Outside = {
  kind: 'outside';
  /** Such as `requests.Session().post`. */
  path: string;
  name: string;
  depth: number;
  parent?: Outside;
  /** Set on the result of a call. */
  given?: CallArguments;
  own?: Thing;
  sdk?: Sdk;
  gives?: SdkReading['gives'];
};

export type CallArguments = {
  slots: readonly Slot[];
  named?: ReadonlyMap<string, Value>;
  /** What any other argument may be. */
  more?: Value;
  isNew?: boolean;
  isAwaited?: boolean;
};

export type Module = {
  script: Script;
  program: Program;
  /** Libraries whose every name it imports. */
  stars: Set<Outside>;
};

export type Bindings = {
  cells: Map<string, Cell>;
  parent: Bindings | undefined;
  module: Module;
  /** Functions that are defined in a class do not see its variables. */
  isClass?: boolean;
  /** A function was defined in it, and may outlive the call. */
  isCaptured?: boolean;
  /** Its call has returned and nothing captured it, so its cells need no merging. */
  isDead?: boolean;
};
