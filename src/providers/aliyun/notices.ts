import type { Arguments } from '../../grammar/arguments.ts';
import type { Draft } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import type { Invocation } from '../../shell/types.ts';
import { aliyun } from './grammars.ts';
import type { Route } from './route.ts';

/** Adds the targets, details and warnings of a call. */
export function addAliyunNotices(draft: Draft, { parsed, command, kind }: Route, invocation: Invocation): void {
  const operands = parsed.operands.slice(command.length);
  const profile = draft.service === 'configure' ? flagValue(parsed, 'profile') : undefined;
  draft.targets = draft.targets.concat(
    kind === 'oss' ? operands.filter((word) => word.text.includes('://') || word.value === undefined) : [],
    draft.action.includes(' /') ? parsed.operands.slice(2, 3) : [],
    profile ?? [],
  );

  // In a call by API name `--force` only skips the CLI's check of that name, and the API's own is `--Force`.
  // To ossutil it means not to ask before overwriting, which is worth a warning only on a delete.
  const isOwnForce = kind === 'api' || (kind === 'oss' && draft.effect !== 'destructive');
  const flags = (kind === 'plugin' && parsed.operands.length > 2 ? withListValues(parsed) : parsed.flags).filter(
    ({ name }) => !isOwnForce || name !== 'force',
  );
  addNotices(draft, { operands: parsed.operands, flags, open: parsed.open }, aliyun, invocation);
}

// A plugin's list flag takes every word up to the next flag, and the CLI's own parser sees those as operands.
function withListValues({ flags, operands }: Arguments): Arguments['flags'] {
  return flags.flatMap((flag, index) => {
    const further = flag.position >= 2 ? operands.slice(flag.position, flags[index + 1]?.position) : [];
    return [flag, ...further.map((value) => ({ ...flag, value }))];
  });
}
