import type { Finding } from '../../classify/types.ts';
import type { SimplaixSettings } from '../../settings/advisers.ts';
import { groupBy } from '../../text/group.ts';
import { listCloudRulings } from '../sent.ts';
import type { Question } from '../types.ts';

export type Evaluation = { toolName: string; params: Record<string, unknown> };

/** What to ask Simplaix about a tool call. Its rules see nothing but `toolName`. */
export function listEvaluations(settings: SimplaixSettings, question: Question): Evaluation[] {
  const findings = listCloudRulings(question).map(({ finding }) => finding);
  if (findings.length === 0) {
    return [{ toolName: question.toolName, params: question.parameters }];
  }

  // A cloud command is `exec` by whichever tool it came, as Simplaix's stock rules allow tools that they do not name.
  if (settings.toolNames === 'tool') {
    return [{ toolName: 'exec', params: question.parameters }];
  }

  // A phone shows only the start of `command`, so each request carries just its own calls.
  return [...groupBy(findings, nameOperation)].map(([toolName, group]) => ({
    toolName,
    params:
      toolName === 'exec'
        ? question.parameters
        : { command: group.map(({ operation }) => operation.command).join('\n') },
  }));
}

// One name for every spelling, so that `*:Delete*` also catches `delete-instance`, `oss rm` and REST calls.
function nameOperation({ operation, aliases }: Finding): string {
  if (operation.effect === 'unknown') {
    return 'exec';
  }

  const apiName = aliases.find((alias) => /^\S+ [A-Z][a-z]\w*$/.test(alias));
  const [service = '', ...words] = (apiName ?? `${operation.service} ${operation.action}`).split(' ');
  const action = words.flatMap((word) => word.split('-')).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return [operation.cli, service.toLowerCase(), action.join('')].join(':');
}
