import { say } from '../model/reason.ts';
import type { Advice } from '../advisers/types.ts';
import { nameOperation, nameWithTargets } from '../model/operation.ts';
import { rankRulings } from '../policy/verdict.ts';
import type { Ruling } from '../policy/types.ts';
import { Fields } from './fields.ts';
import { quote } from './plain.ts';
import type { Words } from './words.ts';

/** What a person is asked about. Every text in it is already redacted. */
export type Request = {
  toolName: string;
  /** The command, or the parameters of a tool that runs none. */
  command: string;
  rulings: readonly Ruling[];
  advice: readonly Advice[];
};

const adviserTitles: Record<string, string> = { alibaba: 'Alibaba Cloud', simplaix: 'Simplaix', cerone: 'Cerone' };

export type Summary = { lines: string[]; isShortened: boolean };

/** The riskiest operation, however late in the command it comes. */
export function findLead({ rulings }: Request): Ruling | undefined {
  return rankRulings(rulings)[0];
}

/** The request in at most `room` characters, most important first. Each line is a label of ours and quoted text. */
export function summarise(request: Request, words: Words, room: number): Summary {
  // Fields shrink together until the lines fit, so that a long target cannot push out the region or a warning.
  for (let width = Math.floor(room / 3); ; width = Math.floor(width * 0.8)) {
    const summary = draft(request, words, width);
    const left = room - summary.lines.join('\n').length - words.shortened.length - words.command.length - 4;
    if (left >= Math.min(request.command.length + 2, 40) || width < 8) {
      const command = quote(request.command, left);
      const isShortened = summary.isShortened || command.isCut;
      const last = [`${words.command}${words.colon}${command.text}`, ...(isShortened ? [words.shortened] : [])];
      return { lines: [...summary.lines, ...last], isShortened };
    }
  }
}

function draft({ toolName, command, rulings, advice }: Request, words: Words, width: number): Summary {
  const fields = new Fields(words, width);
  const [lead, ...rest] = rankRulings(rulings);
  const operation = lead?.finding.operation;
  const changes = rest.map(({ finding }) => finding.operation).filter(({ effect }) => effect !== 'read');
  const reads = rest.length - changes.length;
  const warnings = new Set(rulings.flatMap(({ finding }) => finding.operation.warnings));
  const failed = new Set(advice.filter(({ answer }) => answer === 'failed').map(({ adviser }) => adviser));
  // The command says little of a call that sits in a script, or beyond the part of it that fits.
  const isOutOfSight = operation?.source?.file !== undefined || (command.length > width && rest.length > 0);
  const lines = [
    operation
      ? fields.quoted(words.effects[operation.effect], [nameOperation(operation)])
      : fields.quoted(words.tool, [toolName]),
    fields.quoted(words.target, operation?.targets ?? []),
    [fields.quoted(words.scope.profile, [operation?.profile]), fields.quoted(words.scope.region, [operation?.region])]
      .filter(Boolean)
      .join(' · '),
    fields.plain(
      words.warning,
      Array.from(warnings, (warning) => words.warnings[warning]),
    ),
    fields.quoted(words.call, isOutOfSight ? [operation?.command] : []),
    fields.quoted(words.also, changes.map(nameWithTargets), reads > 0 ? [words.reads(reads)] : []),
    ...Array.from(failed, (adviser) => words.notConsulted(adviserTitles[adviser] ?? adviser)),
    fields.quoted(words.why, findReasons(lead, advice)),
  ];
  return { lines: lines.filter(Boolean), isShortened: fields.isShortened };
}

// "It deletes, so it asks" tells a person nothing that the first line has not.
function findReasons(lead: Ruling | undefined, advice: readonly Advice[]): string[] {
  const isTelling =
    lead &&
    (lead.basis === 'rule' ||
      lead.basis === 'protection' ||
      ['unknown', 'secret'].includes(lead.finding.operation.effect));
  const reasons = advice.flatMap(({ reason }) => reason ?? []);
  return [...new Set([...(isTelling ? [say(lead.reason)] : []), ...reasons])];
}
