import type { Ending } from '../approval/types.ts';
import type { Call } from '../audit/types.ts';
import { nameWithTargets } from '../model/operation.ts';
import type { Verdict } from '../model/operation.ts';
import { quote } from './plain.ts';

type About = { call: Call; verdict: Verdict };

const PREFIX = '[cloud-hitl]';

const endings: Record<Ending['outcome'], string> = {
  rejected: 'the request was rejected. Do not retry it or reach the same result another way; tell the user.',
  expired: 'the request timed out. Do not retry unless the user asks you to.',
  cancelled: 'the request was cancelled. Do not retry unless the user asks you to.',
  'bad-token': 'the approval token was not valid. Do not retry unless the user asks you to.',
  failed: 'the approval failed. Do not retry unless the user asks you to.',
  restarted: 'the gate restarted while it waited for approval. Do not retry unless the user asks you to.',
};

/** All that the model is told. None of it holds an approval link or id, so the model cannot pass on or use one. */
export const toAgent = {
  denied: (reason: string): string => notRun(`it is denied. ${sentence(reason)} Do not retry it; tell the user.`),
  unattended: (reason: string): string => notRun(`${reason} Do not retry; report that it needs approval.`),
  waiting: (): string =>
    notRun(
      'it is still waiting for approval. The person has been asked. End your turn now, and do not repeat the call: a message will tell you the answer.',
    ),
  ended: ({ outcome, reason }: Ending): string => notRun(`${endings[outcome]} ${sentence(reason)}`),
  overlapping: (): string =>
    notRun(
      'another call in the same batch changes a file that one of the two runs. Make this call again by itself, now that the other has finished.',
    ),
  broken: (cause: string): string =>
    notRun(
      `the approval gate cannot check it. ${sentence(cause)} Do not retry or work around it; ask the user to run "openclaw cloud-hitl doctor".`,
    ),
  approvedLater: (about: About): string =>
    `${PREFIX} The call that was waiting (${name(about)}) has been approved, and has not run yet. Repeat that call once, with exactly the parameters that it had, unless you have run it since or the user has withdrawn it. Then carry on with the task.`,
  endedLater: (about: About, ending: Ending): string => `${toAgent.ended(ending)} The call was ${name(about)}.`,
};

// The command is not quoted: a model would repeat the quotation, which is redacted and shortened, and not its own call.
function name({ call, verdict }: About): string {
  const operation = verdict.operations.find(({ decision }) => decision !== 'allow') ?? verdict.operations[0];
  return operation ? `${call.toolName}, for ${quote(nameWithTargets(operation), 120).text}` : call.toolName;
}

function notRun(text: string): string {
  return `${PREFIX} The call was not run: ${text}`;
}

function sentence(text: string): string {
  return /[.?!。]$/.test(text) ? text : `${text}.`;
}
