import type { Context, ShellCall, Status } from '../context.ts';
import { checkpoint } from '../findings.ts';
import { joinBindings } from '../state/cells.ts';
import { outlivesShell } from '../state/keys.ts';
import { inSubshell } from './subshells.ts';
import { runText } from './text.ts';

export function setTrap({ words, place }: ShellCall, context: Context): Status {
  const [code, ...signals] = words[0]?.text === '--' ? words.slice(1) : words;
  if (!code || code.text.startsWith('-') || (signals.length === 0 && !code.splits)) {
    return undefined;
  }
  if (context.skimming) {
    return inSubshell(context, (inner) => runText(code, 'trap', place, inner));
  }
  const { store, session } = context;
  context.traps.push({ code, place, start: store.point });

  // Any trap but EXIT can fire between two commands, so what it sets is never sure again.
  if (signals.some(({ text }) => text !== 'EXIT' && text !== '0')) {
    const drop = checkpoint(session.findings);
    inSubshell(context, (inner) => {
      const start = store.point;
      runText(code, 'trap', place, inner);
      for (const key of store.changedSince(start).filter((changed) => !outlivesShell(changed))) {
        session.volatile ??= new Map();
        session.volatile.set(key, joinBindings(session.volatile.get(key) ?? [], store.get(key)));
      }
    });
    drop();
  }
  return true;
}

/** A trap may fire at any moment after it was set, so it is run once, on all the states since then. */
export function runTraps(context: Context): void {
  const { store, traps } = context;
  if (traps.length === 0) {
    return;
  }
  const end = store.point;
  const done = new Set<string>();
  for (const { code, place, start } of traps) {
    if (!done.has(code.text)) {
      done.add(code.text);
      inSubshell(context, (inner) => {
        store.resume(Array.from({ length: end - start + 1 }, (_, offset) => start + offset));
        return runText(code, 'trap', place, inner);
      });
    }
  }
}
