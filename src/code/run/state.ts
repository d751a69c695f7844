// Tracing is synchronous and never nested, so one state serves all of it.
import type { CallNode, Definition, Node } from '../syntax/form.ts';
import type { Deed, Launch, Sdk, SdkStep } from '../types.ts';
import type {
  Atom,
  Bindings,
  CallArguments,
  Cell,
  Closure,
  List,
  Module,
  Outside,
  Thing,
  Value,
} from '../values/types.ts';

export const LIMITS = {
  steps: 1_500_000,
  /** For an ordinary script, which is one with no sign of a cloud. */
  ordinarySteps: 100_000,
  /** For all the scripts of one command. */
  sharedSteps: 4_000_000,
  /** Steps in a row that reach no new file, function or deed. A trace that takes so many is going round in circles. */
  idleSteps: 250_000,
  /** The same once it has met an obstacle, when more steps could no longer make it pass. */
  blockedIdleSteps: 50_000,
  /** After these steps, or half the idle ones, long loops are no longer followed round by round. */
  strained: 300_000,
  /** Characters in a script and its imports together. */
  size: 2_000_000,
  ordinarySize: 150_000,
  depth: 80,
  deeds: 2000,
} as const;

export class TraceLimitError extends Error {}

/** The cells that a path through the code changed, with what they held at its end. */
export type Changes = Map<Cell, { value: Value; since: number; isWeak?: boolean }>;
/** A place that `return`, `break` or `continue` leads to. */
export type Target = { mark: number; arrivals: Changes[]; outer?: Target };
/** The cells from before `start` that were read after it. */
export type Watch = { start: number; cells: Set<Cell> };

export type Frame = {
  closure?: Closure;
  given?: CallArguments;
  returns?: Target;
  breaks?: Target;
  continues?: Target;
  result: Value;
  yields?: List;
  /** The call that it is making. */
  call?: CallNode;
  scope: Bindings;
};

/** What the libraries do. They call back into the tracer, which reaches them only through this. */
export type Library = {
  /** What a path such as `sys.argv` stands for, if that is known. */
  find(outside: Outside): Value | undefined;
  knows(path: string): boolean;
  call(outside: Outside, given: CallArguments): Value;
  /** A method or property of a text, a list or a dictionary. */
  member(atom: Atom, name: string, isCalled?: boolean): Value | undefined;
  /** Hands a value to code that is not read. */
  handOver(value: Value): void;
};

type Tracing = {
  launch: Launch;
  evaluate(node: Node, scope: Bindings): Value;
  invoke(callee: Value, given: CallArguments): Value;
  library: Library;
  steps: number;
  /** The steps that had been taken when something new was last reached. */
  progressAt: number;
  /** How many idle steps it may take. */
  patience: number;
  /** The functions that have been called. */
  reached: Set<Definition>;
  /** Nothing points to a cloud so far. */
  isOrdinary: boolean;
  /** Orders the births, reads and writes of cells. */
  clock: number;
  /** How many of the loops in progress are slow to come to rest. In those, sums are unknown. */
  restless: number;
  /** Whether the code that comes next can be reached. */
  isAlive: boolean;
  /** What undoes the writes of the present path. */
  trail: Array<{ cell: Cell; value: Value; since: number }>;
  /** Every write of every path. */
  history: Array<{ cell: Cell; value: Value }>;
  /** The jumps whose targets are still ahead. */
  arrivals: Changes[];
  watches: Watch[];
  frames: Frame[];
  /** Calls to make when all else is done, if they are due then. */
  postponed: Array<{ isDue(): boolean; call(): unknown; frames: Frame[] }>;
  /** For each function that code which is not read may call, what it is bound to then. */
  handedOver: Map<unknown, Set<unknown>>;
  /** For each class, how many of its instances are being handed over, one inside the other. */
  handing: Map<unknown, number>;
  /** The built-in names and the libraries. */
  globals: Outside;
  /** Each source that was parsed, by path. */
  modules: Map<string, Module>;
  loaded: Map<string, Thing>;
  /** State of the process, such as its folder and its variables, made on first use. */
  process: Map<string, Value>;
  deeds: Map<string, Deed>;
  sdks: Set<Sdk>;
  /** The SDK calls that steer later ones. */
  sdkSettings: SdkStep[][];
  /** The names of the subcommands that were registered with a library such as click. */
  commands: Set<string>;
  /** The files that were read, in the order of the characters that stand for them. */
  files: string[];
};

export let run: Tracing;

export function setRun(next: Tracing | undefined): void {
  run = next!;
}

export function spend(steps: number): void {
  run.steps += steps;
  if (
    run.steps - run.progressAt > run.patience ||
    run.steps > (run.isOrdinary ? LIMITS.ordinarySteps : LIMITS.steps) ||
    run.steps + run.launch.shared.steps > LIMITS.sharedSteps
  ) {
    throw new TraceLimitError();
  }
}

export function noteProgress(): void {
  run.progressAt = run.steps;
}

/** Whether detail should give way, to keep the script inside the limits. */
export function isStrained(): boolean {
  return run.steps > LIMITS.strained || run.steps - run.progressAt > run.patience / 2;
}

export function frame(): Frame {
  return run.frames.at(-1)!;
}

export function isPython(): boolean {
  return run.launch.language === 'python';
}
