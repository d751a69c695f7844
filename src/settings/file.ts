import { lstatSync, readFileSync } from 'node:fs';
import { parseJson5 } from '../text/formats.ts';
import { SettingsError } from './error.ts';

/** Reads a JSON or JSON5 file. */
export function readSettingsFile(file: string): unknown {
  try {
    return parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new SettingsError(`Cannot read ${file}: ${(error as Error).message}`);
  }
}

/** A link whose target is gone counts, so that its rules are reported missing and not quietly dropped. */
export function isPresent(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

// JSON5 is slow to load, so it gets only what is not plain JSON. Its errors give a position, where those of
// JSON.parse quote the text, which may hold a secret.
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJson5(text);
  }
}
