import { statSync } from 'node:fs';
import path from 'node:path';
import { classifyCommand } from '../classify/command.ts';
import { createClassifyOptions } from '../hosts/setup.ts';
import { nameOperation } from '../model/operation.ts';
import { defineReasons, say } from '../model/reason.ts';
import { escapeInvisible } from '../text/escape.ts';
import { quoteWords } from '../text/quote.ts';
import { chooseLanguage, type CliContext } from './context.ts';
import { UsageError } from './usage.ts';

const help = `Usage: cloud-hitl trust FILE [ARGUMENT…]

Prints a rule that allows all that a script does, for "rules" in the settings. The script is never run.
The rule lapses when the script changes, or a file that it imports, sources or starts.

Give the script's arguments too if they decide which files it runs.

Example:
  cloud-hitl trust scripts/rotate_snapshots.py
`;

const trustReason = defineReasons('trust', {
  rule: { en: '{file} was reviewed.', zh: '{file} 已经过审阅。' },
  files: { en: 'Review these files before you add the rule:', zh: '添加此规则前，请先审阅这些文件：' },
  allows: { en: 'It allows:', zh: '此规则将放行：' },
});

export async function runTrust([file, ...words]: string[], context: CliContext): Promise<number> {
  if (file === '-h' || file === '--help') {
    context.stdout.write(help);
    return 0;
  }

  if (file === undefined) {
    throw new UsageError('Expected the path of a script, got nothing.');
  }

  const script = path.resolve(context.cwd, file);
  if (!statSync(script, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`Expected the path of a script, but ${script} is not a file.`);
  }

  const settings = context.loadSettings();
  const runner = /\.py$/i.test(script) ? ['python3'] : /\.[cm]?[jt]sx?$/i.test(script) ? ['node'] : [];
  let found: { digest: string; files: string[] } | undefined;
  const { findings } = classifyCommand(quoteWords([...runner, script, ...words]), {
    ...createClassifyOptions(settings, context),
    cwd: context.cwd,
    onScript: (digest, files) => (found ??= { digest, files }),
  });
  if (!found) {
    throw new Error(
      `Expected a script that can be read to the end, with arguments that hold no code, but ${script} is not one.`,
    );
  }

  const { digest, files } = found;
  const language = chooseLanguage(settings, context);
  const reason = say(trustReason('rule', { file: path.basename(script) }), language);
  const allowed = findings
    .filter((finding) => finding.script === digest && finding.operation.effect !== 'read')
    .map(({ operation }) => `${nameOperation(operation)} (${operation.effect})`);
  for (const [title, lines] of [
    ['files', files],
    ['allows', [...new Set(allowed)]],
  ] as const) {
    const list = lines.map((line) => `  ${escapeInvisible(line)}\n`).join('');
    context.stderr.write(list && `${say(trustReason(title), language)}\n${list}`);
  }

  context.stdout.write(
    `${escapeInvisible(JSON.stringify({ match: '*', script: digest, decision: 'allow', reason }))}\n`,
  );
  return 0;
}
