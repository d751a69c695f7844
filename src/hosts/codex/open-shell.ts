import { toFinding } from '../../classify/finding.ts';
import type { Finding } from '../../classify/types.ts';
import { createDraft } from '../../grammar/draft.ts';
import { Redactor } from '../../redact/redactor.ts';
import { analyze } from '../../shell/analyze.ts';
import type { Invocation } from '../../shell/types.ts';
import { because } from './reasons.ts';

const interpreter = /^(?:(?:ba|z|da|k|a|fi|c|tc|pw)?sh|i?python[\d.]*|node)$/;
const staysOpen = /^(?:-[a-z]*[is][a-z]*|--interactive)$/;
const startsOnly = /^(?:-[lqu]*|--login|--no(?:rc|profile))$/;

// Given nothing to run, these open a shell when their words fit.
const openers: Record<string, (words: string) => boolean> = {
  ssh: (words) => words !== '' && !/(?:^| )-\w*[NVGTOWQf]/.test(words),
  su: (words) => !/--help|--version|(?:^| )-c/.test(words),
  sudo: (words) => /(?:^| )(?:-[isE]*[is]E?|--login|--shell)(?: |$)/.test(words),
  docker: (words) =>
    /^(?:run|exec|attach) /.test(words) && / (?:-t?it?|--interactive)\b/.test(words) && !/ -\w*d\b/.test(words),
  tmux: (words) => /^(?:$|new|a)/.test(words) && !/ -\w*d/.test(words),
  screen: (words) => !/-(?:ls|list|\w*dm|X|v)/.test(words),
  script: (words) => !/(?:^| )-\w*c/.test(words),
};

/** The shells that a command leaves open. What the agent then types into one fires no hook. */
export function findOpenShells(command: string): Finding[] {
  const analysis = analyze(command, { guarded: [], elsewhere: true });
  const wrappers = new Set(analysis.invocations.flatMap(({ via }) => via));
  const lines = command.split('\n');
  return analysis.invocations
    .filter((invocation) => waitsForInput(invocation, wrappers) && !isFed(invocation, lines))
    .map((invocation) => {
      const operands = [{ value: invocation.program, text: invocation.program, spans: [] }];
      const assessment = { effect: 'unknown', reason: because('openShell'), length: 1 } as const;
      const draft = createDraft('shell', { operands, flags: [], open: false }, assessment);
      return toFinding([draft, invocation], new Redactor(command, analysis, [draft]));
    });
}

function waitsForInput({ program, arguments: given }: Invocation, wrappers: ReadonlySet<string>): boolean {
  const words = given.map(({ text }) => text);
  if (interpreter.test(program)) {
    return words.every((word) => startsOnly.test(word) || (staysOpen.test(word) && !word.includes('c')));
  }

  const name = program === 'podman' ? 'docker' : program;
  return Object.hasOwn(openers, name) && !wrappers.has(program) && openers[name]!(words.join(' '));
}

// Input from a pipe, a file or a here-document is read like any other script. A bare `cat` only passes typing on.
function isFed({ source }: Invocation, lines: readonly string[]): boolean {
  const line = lines[source.line - 1] ?? '';
  const before = `${lines[source.line - 2]?.match(/.*\|[\s\\]*$/) ?? ''}${line.slice(0, source.column)}`
    .split(/;|&&|\|\|/)
    .at(-1)!;
  const [after] = line.slice(source.column).split(/;|&&|\|/);
  return (before.includes('|') && !/^\s*cat(?: -)?\s*\|/.test(before)) || /<(?! *\/dev\/(?:stdin|tty))/.test(after!);
}
