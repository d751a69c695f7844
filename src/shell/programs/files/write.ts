import type { Context, ShellCall } from '../../context.ts';
import { openFile, writeTo } from '../../state/files.ts';
import type { Value } from '../../values/value.ts';
import { runStartupFile } from '../later/written.ts';

export function writeFile(
  name: string,
  contents: readonly Value[],
  append: boolean,
  { place }: ShellCall,
  context: Context,
): void {
  const key = openFile(name, append, context);
  if (key !== undefined) {
    writeTo(key, contents, context);
    runStartupFile(key, place, context);
  }
}
