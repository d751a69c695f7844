import type { Advice } from '../advisers/types.ts';
import { nameOperation, type Operation } from '../model/operation.ts';
import { say } from '../model/reason.ts';
import { listScope, scopeKeys } from '../model/scope.ts';
import type { Ruling } from '../policy/types.ts';
import { rankRulings } from '../policy/verdict.ts';
import { Fields } from './fields.ts';
import type { Labels } from './labels.ts';
import { fit } from './quote.ts';

/** What a person is asked about. Every text in it is already redacted. */
export type About = {
  toolName: string;
  /** The command, or the parameters of a tool that runs none. */
  command: string;
  rulings: readonly Ruling[];
  advice: readonly Advice[];
};

type Summary = { lines: string[]; isShortened: boolean };

/** Calls of one operation in one scope, with all their targets. */
type Item = { operation: Operation; calls: Set<string>; targets: string[]; details: string[] };

/** How much is shown: the characters of each field, and the items of the list. */
type Size = { width: number; items: number };

const MAX_ITEMS = 40;

/** What is asked in at most `room` characters, what decides first. Each line is a label of ours and quoted text. */
export function summarise(about: About, words: Labels, room: number): Summary {
  const ranked = rankRulings(about.rulings);
  const items = listItems(ranked, words);
  // The room that the last two lines need, besides the command itself.
  const tail = words.shortened.length + words.command.length + 4;
  const largest: Size = { width: Math.floor(room / 2), items: Math.min(items.length, MAX_ITEMS) };
  // The fields and the list shrink in turn until the lines fit, so that a long target cannot push out a scope or a warning.
  for (let size = largest; ; size = shrink(size)) {
    const fields = new Fields(words, size.width);
    const lines = [
      ...describeItems(about, items, size.items, fields),
      ...describeRisks(about, ranked[0], fields),
    ].filter(Boolean);
    const left = room - lines.join('\n').length - tail;
    if (left >= Math.min(about.command.length + 2, 24) || size.width < 4) {
      const command = fit(about.command, Math.max(left, 4));
      const isShortened = fields.isShortened || command.isCut || size.items < items.length;
      return {
        lines: [...lines, `${words.command}${words.colon}${command.text}`, ...(isShortened ? [words.shortened] : [])],
        isShortened,
      };
    }
  }
}

function shrink({ width, items }: Size): Size {
  return width > 60 || items <= 1 ? { width: Math.floor(width * 0.8), items } : { width, items: items - 1 };
}

// Reads are only counted, unless one of them is what is asked about.
function listItems(ranked: Ruling[], { language }: Labels): Item[] {
  const items = new Map<string, Item>();
  for (const [index, ruling] of ranked.entries()) {
    const { operation } = ruling.finding;
    if (!isPassingRead(ruling) || index === 0) {
      const key = JSON.stringify([nameOperation(operation), operation.effect, listScope(operation), operation.details]);
      const item = items.get(key) ?? {
        operation,
        calls: new Set<string>(),
        targets: [],
        details: operation.details?.map((detail) => say(detail, language)) ?? [],
      };
      // One line of a script can be found in several forms, such as with and without an optional flag.
      item.calls.add(JSON.stringify([operation.source, operation.targets]));
      operation.targets.forEach((target) => item.targets.push(target));
      items.set(key, item);
    }
  }

  return Array.from(items.values(), (item) => ({ ...item, targets: [...new Set(item.targets)] }));
}

function isPassingRead({ finding, decision }: Ruling): boolean {
  return finding.operation.effect === 'read' && decision === 'allow';
}

function describeItems(about: About, items: Item[], shown: number, fields: Fields): string[] {
  const { words } = fields;
  const [first] = items;
  if (!first) {
    return [fields.quoted(words.tool, [about.toolName])];
  }

  const lines =
    items.length === 1
      ? [...describeItem(first, fields), ...describeSource(first.operation, about, fields)]
      : items.slice(0, shown).map((item, index) => `${index + 1}. ${onOneLine(describeItem(item, fields))}`);
  return [...lines, describeRest(about, items.slice(shown), fields)];
}

// What is left out is still counted, and its scopes are still named.
function describeRest({ rulings }: About, rest: Item[], fields: Fields): string {
  const { words } = fields;
  // When all are reads, the first has been shown.
  const reads = rulings.filter(isPassingRead).length - Number(rulings.every(isPassingRead));
  const counts = [...(rest.length > 0 ? [words.more(rest.length)] : []), ...(reads > 0 ? [words.reads(reads)] : [])];
  const operations = rest.map(({ operation }) => operation);
  return onOneLine([fields.plain(words.also, counts), describeScopes(operations, fields)]);
}

function describeItem({ operation, calls, targets, details }: Item, fields: Fields): string[] {
  const { words } = fields;
  return [
    `${fields.quoted(words.effects[operation.effect], [nameOperation(operation)])}${calls.size > 1 ? ` ×${calls.size}` : ''}`,
    fields.quoted(targets.length > 1 ? words.targets(targets.length) : words.target, targets),
    fields.quoted(words.details, details, { share: true }),
    describeScopes([operation], fields),
  ];
}

// The command says little of a call that sits in a script.
function describeSource({ source, command }: Operation, about: About, fields: Fields): string[] {
  const { words } = fields;
  const isInSight =
    source?.file === undefined && (about.rulings.length === 1 || about.command.slice(0, 200).includes(command));
  return isInSight
    ? []
    : [
        fields.quoted(words.file, [source?.file && `${source.file.split('/').slice(-2).join('/')}:${source.line}`]),
        fields.quoted(words.call, [command]),
      ];
}

function describeScopes(operations: Operation[], fields: Fields): string {
  const { words } = fields;
  const parts = scopeKeys.map((key) => {
    const values = [...new Set(operations.map((operation) => operation[key]))];
    return fields.quoted(words.scope[key], values, {
      notes: values.includes(null) ? [words.unresolved] : [],
      keep: true,
    });
  });
  return onOneLine(parts);
}

function describeRisks({ rulings, advice }: About, lead: Ruling | undefined, fields: Fields): string[] {
  const { words } = fields;
  const warnings = new Set(rulings.flatMap(({ finding }) => finding.operation.warnings));
  const failed = new Set(advice.filter(({ answer }) => answer === 'failed').map(({ title }) => title[words.language]));
  // "It deletes, so it asks" tells a person nothing that the first line has not.
  const isTelling =
    lead &&
    (['rule', 'protection'].includes(lead.basis) || ['unknown', 'secret'].includes(lead.finding.operation.effect));
  const reasons = [...(isTelling ? [lead.reason] : []), ...advice.flatMap(({ reason }) => reason ?? [])];
  return [
    fields.plain(
      words.warning,
      Array.from(warnings, (warning) => words.warnings[warning]),
    ),
    failed.size > 0 ? words.notConsulted([...failed].join(words.comma)) : '',
    fields.quoted(words.why, [...new Set(reasons.map((reason) => say(reason, words.language)))]),
  ];
}

function onOneLine(parts: string[]): string {
  return parts.filter(Boolean).join(' · ');
}
