import path from 'node:path';
import { countOf } from '../../audit/describe.ts';
import { readHead, verifyBundle } from '../../audit/verify/bundle.ts';
import type { KeyUse, Report } from '../../audit/verify/chain.ts';
import { VerificationError } from '../../audit/verify/error.ts';
import { verifyStore } from '../../audit/verify/store.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';
import { createPaint, type Paint } from '../style.ts';
import { parseArguments } from '../usage.ts';
import { describePartial } from './export.ts';
import { commonOptions, keyOption, requireStore, resolveBundle, resolveKeys, resolveStore } from './options.ts';
import { withProgress } from './progress.ts';

const options = { ...commonOptions, ...keyOption, head: { type: 'string' } } as const;

const LOCAL_KEYS_NOTE =
  'These keys are kept beside the store, where an intruder could add one. To rule that out, pass --key with a copy kept elsewhere.';
const NO_HEAD_NOTE = 'Records cut off the end would not show. To rule that out, pass --head with an earlier export.';

export async function runVerify(argv: string[], context: CliContext): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  const bundle = resolveBundle(positionals, context);
  const directory = resolveStore(values.store, context);
  const keys = resolveKeys(values.key, bundle ? directory : requireStore(directory), context);
  const paint = createPaint(context.stdout, context.env);
  const print = (json: object, lines: string[]) =>
    context.stdout.write(`${values.json ? escapeInvisible(JSON.stringify(json)) : lines.join('\n')}\n`);

  try {
    const head = values.head === undefined ? undefined : await readHead(path.resolve(context.cwd, values.head), keys);
    const report = await withProgress(context.stderr, (onProgress) =>
      bundle ? verifyBundle(bundle, { keys, head, onProgress }) : verifyStore(directory, { keys, head, onProgress }),
    );
    print({ valid: true, ...report }, formatReport(report, values.key === undefined, paint));
    return 0;
  } catch (error) {
    if (!(error instanceof VerificationError)) {
      throw error;
    }

    const trusted = [...keys].map(([keyId, { file }]) => ({ keyId, file }));
    print({ valid: false, error: error.message, sequence: error.sequence, keys: trusted }, [
      `${paint(['bold', 'red'], 'Verification failed.')} ${paint([], error.message)}`,
      ...trusted.map(({ keyId, file }) => paint([], `Trusted key ${keyId} (${file})`)),
    ]);
    return 1;
  }
}

function formatReport(report: Report, hasLocalKeys: boolean, paint: Paint): string[] {
  const { count, first, last, checkpoint, head, manifest } = report;
  const range = last ? ` Numbers ${first} to ${last.sequence}, the newest from ${last.time}.` : '';
  const facts = [
    manifest && `Exported at ${manifest.time} and signed with key ${manifest.keyId}.`,
    checkpoint &&
      `Retention (${countOf(checkpoint.retentionDays, 'day')}) removed records up to ${checkpoint.removed.sequence}, from ${checkpoint.removed.time}; a signed checkpoint confirms it.`,
    head?.status === 'found' && `Record ${head.sequence} matches the signed head.`,
    ...report.keys.map((use) => describeKey(use)),
  ];
  const cautions = [
    manifest?.partial && describePartial(manifest),
    head?.status === 'unchecked' &&
      `The store reached the signed head, record ${head.sequence}, but that record is not here to compare.`,
    hasLocalKeys && LOCAL_KEYS_NOTE,
    !head && !manifest && NO_HEAD_NOTE,
  ];
  return [
    `${paint(['bold', 'green'], `Verified ${countOf(count, 'record')}.`)}${paint([], range)}`,
    ...facts.flatMap((line) => (line ? paint([], line) : [])),
    ...cautions.flatMap((line) => (line ? paint('yellow', line) : [])),
  ];
}

function describeKey({ keyId, file, count, first, last }: KeyUse): string {
  const signed = count === 0 ? 'no records' : `${countOf(count, 'record')}, from ${first} to ${last}`;
  return `Trusted key ${keyId} (${file}) signed ${signed}.`;
}
