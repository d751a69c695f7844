import type { Word } from '../shell/types.ts';
import type { Arguments } from './arguments.ts';
import { type Draft, passAsRead } from './draft.ts';
import { hasFlag } from './flags.ts';
import { because } from './reasons.ts';
import { knownStart } from './words.ts';

/**
 * Takes account of the paths of `cp`, `mv` or `sync`, of which the last is the destination. A plain copy that ends on
 * this machine is a read, and self-protection sees every local path.
 */
export function applyTransfer(draft: Draft, parsed: Arguments): void {
  const { operands, flags } = parsed;
  const verb = draft.action || draft.service;
  const isRecursive = verb.endsWith('sync') || hasFlag(parsed, 'recursive');
  const sources = operands.slice(operands.length - draft.operands.length);
  const destination = sources.pop();
  if (!destination || sources.length === 0) {
    return;
  }

  const isCopy = draft.effect === 'write';
  for (const path of sources.filter((word) => !isRemote(word))) {
    draft.files.push({ path, access: 'read', isRecursive });
    if (verb === 'mv') {
      draft.files.push({ path, access: 'write', isRecursive });
    }
  }

  if (isRemote(destination)) {
    return;
  }

  addDownload(draft, sources, destination, isRecursive);

  // A switch that is taken for a flag with a value would hide the true destination.
  const hidesPath = flags.some(({ value }) => value && isRemote(value));
  const mayBeRemote = destination.value === undefined && /^(?:\w*|\w+:\/?)$/.test(knownStart(destination));
  if (isCopy && !hidesPath && !mayBeRemote) {
    passAsRead(draft, because('download'));
    draft.aliases = [];
  }
}

/** Notes the local files that a copy writes. The destination may be a folder, in which a source keeps its name. */
export function addDownload(draft: Draft, sources: Word[], destination: Word, isRecursive: boolean): void {
  if (destination.value !== '-') {
    const paths = isRecursive ? [destination] : [destination, ...sources.map((source) => inside(destination, source))];
    paths.forEach((path) => draft.files.push({ path, access: 'write', isRecursive }));
  }
}

function isRemote(word: Word): boolean {
  return /^(?!file:)\w+:\/\//.test(knownStart(word));
}

function inside(folder: Word, source: Word): Word {
  const name = source.text.slice(source.text.lastIndexOf('/') + 1);
  const text = `${folder.text}/${name}`;
  return { value: folder.value === undefined || source.value === undefined ? undefined : text, text, spans: [] };
}
