import type { Advice } from '../advisers/types.ts';
import { nameOperation, nameWithTargets } from '../classify/name.ts';
import { byRisk } from '../policy/order.ts';
import type { Ruling } from '../policy/types.ts';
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
  return rulings.toSorted(byRisk)[0];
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

function draft(request: Request, words: Words, width: number): Summary {
  let isShortened = false;
  const show = (text: string, room = width): string => {
    const quoted = quote(text, room);
    isShortened ||= quoted.isCut;
    return quoted.text;
  };

  const list = (items: string[]): string => {
    const shown: string[] = [];
    for (let used = 0; shown.length < items.length && (used === 0 || used + items[shown.length]!.length < width);) {
      used += shown[shown.push(show(items[shown.length]!)) - 1]!.length + words.comma.length;
    }

    isShortened ||= shown.length < items.length;
    return [...shown, ...(shown.length < items.length ? [words.more(items.length - shown.length)] : [])].join(
      words.comma,
    );
  };

  const field = (label: string, value: string | undefined): string => (value ? `${label}${words.colon}${value}` : '');
  const [lead, ...rest] = request.rulings.toSorted(byRisk);
  const operation = lead?.finding.operation;
  const others = rest.map(({ finding }) => finding.operation);
  const changes = others.filter(({ effect }) => effect !== 'read').map(nameWithTargets);
  const reads = others.length - changes.length;
  const warnings = new Set(request.rulings.flatMap(({ finding }) => finding.operation.warnings));
  const failed = new Set(request.advice.filter(({ answer }) => answer === 'failed').map(({ adviser }) => adviser));
  const lines = [
    operation
      ? field(words.effects[operation.effect], show(nameOperation(operation)))
      : field(words.tool, show(request.toolName)),
    field(words.target, list(operation?.targets ?? [])),
    [
      field(words.profile, operation?.profile && show(operation.profile)),
      field(words.region, operation?.region && show(operation.region)),
    ]
      .filter(Boolean)
      .join(' · '),
    field(words.warning, Array.from(warnings, (warning) => words.warnings[warning]).join(words.comma)),
    field(words.also, [list(changes), reads > 0 ? words.reads(reads) : ''].filter(Boolean).join(words.comma)),
    ...Array.from(failed, (adviser) => words.notConsulted(adviserTitles[adviser] ?? adviser)),
    field(words.why, list(findReasons(lead, request.advice))),
  ];
  return { lines: lines.filter(Boolean), isShortened };
}

// "It deletes, so it asks" tells a person nothing that the first line has not.
function findReasons(lead: Ruling | undefined, advice: readonly Advice[]): string[] {
  const isTelling =
    lead &&
    (lead.basis === 'rule' ||
      lead.basis === 'protection' ||
      ['unknown', 'secret'].includes(lead.finding.operation.effect));
  const reasons = advice.flatMap(({ reason }) => reason ?? []);
  return [...new Set([...(isTelling ? [lead.reason] : []), ...reasons])];
}
