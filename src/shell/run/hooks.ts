// Variables whose value the shell, or a common program, runs by itself.
import type { Context } from '../context.ts';
import { decodeEscapes } from '../expand/escapes.ts';
import { expandTemplate } from '../expand/parts.ts';
import { shellReason } from '../reasons.ts';
import { judgeUnreadable } from '../unreadable.ts';
import type { Value } from '../values/value.ts';
import { derive, summarize } from '../values/widen.ts';
import { inSubshell } from './subshells.ts';
import { runText } from './text.ts';

const PROMPTS = /^(?:PS[0124]|BASH_ENV|ENV)$/;
const TABLES = /^BASH_(?:ALIASES|CMDS)$/;
const ZSH_TABLES = /^(?:functions|[gs]?aliases|commands)$/;
const COMMANDS =
  /^(?:PROMPT_COMMAND|(?:GIT_|MAN|SYSTEMD_)?PAGER|(?:GIT_|GIT_SEQUENCE_|KUBE_|SUDO_)?EDITOR|VISUAL|BROWSER|GIT_SSH_COMMAND|GIT_EXTERNAL_DIFF|RSYNC_RSH|LESSOPEN)$/;

export function runHook(name: string, values: readonly Value[], position: number, context: Context): void {
  const isPrompt = PROMPTS.test(name);
  const isTable = (context.dialect === 'zsh' ? ZSH_TABLES : TABLES).test(name);
  if (!isPrompt && !isTable && !COMMANDS.test(name)) {
    return;
  }
  const place = { unit: context.unit, position };
  for (const value of values) {
    inSubshell({ ...context, streams: {} }, (inner) => {
      if (isPrompt) {
        expandTemplate(decodeEscapes(value) ?? value, position, inner);
      } else if (isTable) {
        judgeUnreadable(derive([value], '…', 'opaque'), shellReason('itemOf', { name }), place, inner);
      } else if (name === 'PROMPT_COMMAND') {
        runText(value, name, place, inner);
      } else if (summarize([value]).mention) {
        // Whatever runs it adds arguments of its own.
        const text = `${value.text.replace(/^\|/, ' ')} "\${ARGUMENTS[@]}"`;
        runText({ text, marks: value.marks }, name, place, inner);
      }
    });
  }
}
