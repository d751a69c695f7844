import type { Operation } from '../model/operation.ts';
import type { Scope } from '../model/scope.ts';
import type { Analysis, Invocation, Span, Word } from '../shell/types.ts';

/** A stretch of some text that is secret. One that is `unsure` is shown where it names what an operation acts on. */
export type Found = Span & { unsure?: boolean };

/** Gives the stretches of a text that it is looking for. */
export type Finder = (text: string) => Span[];

/** A stretch of a word's text that is secret. */
export type Secret = Span & {
  word: Word;
  /** It is the value of a flag or variable, and not a field somewhere inside one. */
  whole: boolean;
};

/** What the shell analysis knows of a command's words. */
export type Explained = Pick<Analysis, 'assignments' | 'exports'> & {
  invocations: ReadonlyArray<Pick<Invocation, 'program' | 'arguments'>>;
  fileTexts?: Analysis['fileTexts'];
};

/** What a person must be able to read of an operation, before it is redacted. */
export type Naming = Pick<Operation, 'cli' | 'service' | 'action' | 'effect'> & {
  scope: Scope;
  targets: ReadonlyArray<{ text: string }>;
};
