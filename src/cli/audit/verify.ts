import path from 'node:path';
import { VerificationError } from '../../audit/error.ts';
import { readHead, verifyBundle } from '../../audit/verify/bundle.ts';
import type { Report } from '../../audit/verify/chain.ts';
import { verifyStore } from '../../audit/verify/store.ts';
import { say } from '../../model/reason.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';
import { createPaint, type Paint } from '../style.ts';
import { parseArguments } from '../usage.ts';
import { describePartial } from './export.ts';
import {
  commonOptions,
  keyOption,
  type Audience,
  requireStore,
  resolveBundle,
  resolveKeys,
  resolveStore,
} from './options.ts';
import { withProgress } from './progress.ts';
import type { Words } from './words.ts';

const options = { ...commonOptions, ...keyOption, head: { type: 'string' } } as const;

export async function runVerify(argv: string[], context: CliContext, { words }: Audience): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  const bundle = resolveBundle(positionals, context, words);
  const directory = resolveStore(values.store, context);
  const keys = resolveKeys(values.key, bundle ? directory : requireStore(directory), context, words);
  const paint = createPaint(context.stdout, context.env);
  const print = (json: object, lines: string[]) =>
    context.stdout.write(`${values.json ? escapeInvisible(JSON.stringify(json)) : lines.join('\n')}\n`);

  try {
    const head = values.head === undefined ? undefined : await readHead(path.resolve(context.cwd, values.head), keys);
    const report = await withProgress(context.stderr, words, (onProgress) =>
      bundle ? verifyBundle(bundle, { keys, head, onProgress }) : verifyStore(directory, { keys, head, onProgress }),
    );
    print({ valid: true, ...report }, formatReport(report, values.key === undefined, words, paint));
    return 0;
  } catch (error) {
    if (!(error instanceof VerificationError)) {
      throw error;
    }

    const trusted = [...keys].map(([keyId, { file }]) => ({ keyId, file }));
    print({ valid: false, error: error.message, sequence: error.sequence, keys: trusted }, [
      `${paint(['bold', 'red'], words.failed)} ${paint([], say(error.why, words.language))}`,
      ...trusted.map(({ keyId, file }) => paint([], words.trustedKey(keyId, file))),
    ]);
    return 1;
  }
}

function formatReport(report: Report, hasLocalKeys: boolean, words: Words, paint: Paint): string[] {
  const { count, first = 0, last, checkpoint, head, manifest } = report;
  const range = last ? words.range(first, last.sequence, last.time) : '';
  const facts = [
    manifest && words.exportedAt(manifest.time, manifest.keyId),
    checkpoint && words.retention(checkpoint.retentionDays, checkpoint.removed.sequence, checkpoint.removed.time),
    head?.status === 'found' && words.headFound(head.sequence),
    ...report.keys.map((use) => words.trustedKey(use.keyId, use.file) + words.signed(use.count, use.first, use.last)),
  ];
  const cautions = [
    manifest?.partial && describePartial(manifest, words),
    head?.status === 'unchecked' && words.headUnchecked(head.sequence),
    hasLocalKeys && words.localKeys,
    !head && !manifest && words.noHead,
  ];
  return [
    `${paint(['bold', 'green'], words.verified(count))}${paint([], range)}`,
    ...facts.flatMap((line) => (line ? paint([], line) : [])),
    ...cautions.flatMap((line) => (line ? paint('yellow', line) : [])),
  ];
}
