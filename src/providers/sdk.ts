// What the readers of SDK calls share.
import { GAP, isKnown } from '../code/gaps.ts';
import type { CliCall, CodeWord, Given, SdkReading, SdkStep } from '../code/types.ts';
import { lookUp } from '../grammar/names.ts';

export const DATA: SdkReading = { gives: 'data' };
export const CLIENT: SdkReading = { gives: 'client' };
export const REQUEST: SdkReading = { gives: 'request' };

type Part = string | CodeWord | undefined;

/** Starts the calls of one library to one program. */
export function callsOf(
  library: string,
  program: string,
  hasOwnKeys = false,
): (...parts: Array<Part | Part[]>) => CliCall {
  return (...parts) => {
    const words = parts.flat().flatMap((part) => (typeof part === 'string' ? { text: part } : (part ?? [])));
    const name = words.findIndex(({ text, isMany }) => text[0] === '-' || isMany);
    // A call of an unknown service, or with an unknown path, still has a name.
    const names = words.slice(words.length > 1 ? 1 : 0, name === -1 ? 3 : Math.min(name, 3));
    const isUnknown = names.some(({ text }) => !isKnown(text) && text[0] !== '/');
    return { library, program, words, hasOwnKeys, isUnknown };
  };
}

export function calling(...calls: CliCall[]): SdkReading {
  return { gives: 'data', calls };
}

/** The lower-case words of a method's name. Unlike `splitName`, it keeps `ec2` and an unknown stretch in their word. */
export function wordsOf(name: string): string[] {
  return name
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, '_')
    .toLowerCase()
    .split(/[-_]/)
    .filter(Boolean);
}

export function toKebab(name: string): string {
  return wordsOf(name).join('-');
}

/** The first step that is a call, which is mostly what made the client. */
export function findMaker(steps: readonly SdkStep[]): SdkStep | undefined {
  return steps.find(({ given }) => given);
}

/** What a call gives that neither makes a client nor uses one: a class makes a request, and a function only data. */
export function readOther(name: string): SdkReading {
  return /^[A-Z]/.test(name) ? REQUEST : DATA;
}

/** The texts that an argument may be, or a gap when it is absent. */
export function textsOf(given: Given | undefined): string[] {
  return given?.texts.length ? given.texts : [GAP];
}

/** The one text that an argument is, a gap when it may be several, and nothing when it is absent. */
export function textOf(given: Given | undefined): string | undefined {
  const [text, ...others] = given?.texts ?? [];
  return others.length > 0 || (text !== undefined && given!.isOptional) ? GAP : text;
}

export function toFlag(name: string, given: Given | undefined): string[] {
  const text = textOf(given);
  return text === undefined ? [] : [`--${name}=${text}`];
}

/** A request's fields as flags. `spell` gives the words for one, and none for a field to leave out. */
export function spellFields(request: Given | undefined, spell: (name: string, value: Given) => string[]): CodeWord[] {
  return (request?.entries() ?? [])
    .filter(([name, value]) => /^[A-Za-z][\w.]*$/.test(name) && value.texts.length > 0)
    .flatMap(([name, value]) => spell(name, value))
    .map((text) => ({ text }));
}

/** A value as a flag takes it: plain, or as JSON with gaps. */
export function toText(value: Given, depth = 3): string {
  const inner = (each: Given) => {
    const text = toText(each, depth - 1);
    return /^[[{]/.test(text) ? text : JSON.stringify(text);
  };
  const items = depth > 0 ? value.items() : undefined;
  if (items) {
    return `[${items.slice(0, 50).map(inner).join()}]`;
  }

  const entries =
    depth > 0 ? value.entries().filter(([name, each]) => /^[A-Za-z]/.test(name) && each.texts.length > 0) : [];
  const fields = entries.map(([name, each]) => `${JSON.stringify(name)}:${inner(each)}`);
  return fields.length > 0 ? `{${fields.join()}}` : (textOf(value) ?? GAP);
}

const readingMethod =
  /^(?:get|list|aggregated|search|read|describe|exists|check|test|lookup|fetch|download|query|reload|wait|batch-get|instance-view|usage)(?:-|$)/;
// Methods of texts, lists, dictionaries, pagers and pollers, and those that only make another handle.
const passiveMethod =
  /^(?:append|extend|items|keys|values|split|strip|lower|upper|format|join|startswith|endswith|starts-with|ends-with|includes|map|filter|for-each|push|strftime|isoformat|to-.*|from-.*|as-dict|result|done|status|close|execute|next|pages|by-page|.*-path|.*-next|.*-client|bucket|blob|file|dataset|table|topic|subscription|instance|database|collection|document|zone)$/;

/** For libraries that are known only by the verbs of their methods: the verb as a CLI says it, and the rest of the name. */
export function readVerb(
  method: string,
  verbs: Readonly<Record<string, string>>,
): { verb: string; noun: string; isRead: boolean } | undefined {
  const name = toKebab(method).replace(/^begin-|-(?:and-wait|async|unary)$/g, '');
  if (passiveMethod.test(name) || /^[A-Z]/.test(method)) {
    return undefined;
  }

  const [first = GAP, ...rest] = name
    .replace(/^create-or-update/, 'create')
    .replace(/^(?:batch|aggregated)-/, '')
    .split('-');
  const isRead = readingMethod.test(name);
  const verb = lookUp(verbs, first) ?? (isRead ? verbs.get! : first);
  return { verb, noun: rest.join('-'), isRead };
}
