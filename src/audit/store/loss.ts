import { appendFileSync, existsSync } from 'node:fs';
import path from 'node:path';
import { say, type Reason } from '../../model/reason.ts';
import { because } from '../reasons.ts';

/** Leaves a note beside the store, because a warning in a log is easily missed. */
export function noteLoss(directory: string, sequence: number): string {
  const message = say(because('lossFound', { sequence, directory }));
  appendFileSync(noteFile(directory), `${new Date().toISOString()} ${message}\n`, { mode: 0o600 });
  return message;
}

/** Says that records were lost, until somebody has read the note and deleted it. */
export function findLoss(directory: string): Reason | undefined {
  const file = noteFile(directory);
  return existsSync(file) ? because('lossNoted', { file }) : undefined;
}

function noteFile(directory: string): string {
  return path.join(directory, 'records-lost.txt');
}
