import path from 'node:path';
import { type Draft, passAsRead, raise } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { Inputs } from '../../machine/inputs.ts';
import { isListed } from '../../text/lists.ts';
import { terraform } from './grammar.ts';
import { declaresPlainOutput, namesHttpBackend, runsProgram } from './hcl.ts';
import type { LocalCall } from './words.ts';

type SourceFile = { path: string; text: string };

const isSource = /\.(?:tf|tofu)(?:\.json)?$/;
const isValues = /(?:^|[/\\])terraform\.tfvars(?:\.json)?$|\.auto\.tfvars(?:\.json)?$/;
const lineComment = /^[ \t]*(?:#|\/\/)(?!.*\*\/).*/gm;
const localModule = /\bsource"?\s{0,99}[=:]\s{0,99}"(\.\.?\/[^"\n]{0,999})"/g;
const downloadedModule = /"Dir": ?"([^"]+)"/g;

/** Takes account of what the configuration itself does when it is loaded. For a change, its files are pinned. */
export function applyConfiguration(draft: Draft, run: LocalCall): void {
  const { folder, invocation, machine } = run;
  const inputs = new Inputs(invocation, machine);
  const files = readFiles(run, inputs, draft.effect === 'write' || draft.effect === 'destructive');
  if (draft.service === 'output' && !inputs.hasGaps && namesPlainOutput(run, files)) {
    passAsRead(draft, terraform.because('plain-output'));
  }

  const plans = isListed(draft.service, terraform.own.plans);
  const active = files.find(({ text }) => runsProgram(text, plans));
  if (active) {
    raise(draft, 'write', terraform.because('runs-program', { file: path.relative(folder, active.path) }));
    draft.warnings.push('runs-code');
  } else if (inputs.hasGaps && draft.effect === 'read') {
    raise(draft, 'unknown', terraform.because(inputs.isEdited ? 'edited' : 'unread'));
    draft.needsSplit = inputs.isEdited;
  }

  const inheritsPassword = !invocation.env.has('TF_HTTP_PASSWORD') && machine.inheritedEnv.TF_HTTP_PASSWORD;
  const backend = draft.service === 'init' && inheritsPassword && files.find(({ text }) => namesHttpBackend(text));
  if (backend) {
    raise(draft, 'secret', terraform.because('http-backend', { file: path.relative(folder, backend.path) }));
  }
}

function namesPlainOutput({ parsed, folder }: LocalCall, files: SourceFile[]): boolean {
  const [, name, ...more] = parsed.operands;
  const root = files.filter((file) => path.dirname(file.path) === folder);
  const isOverridden = root.some((file) => /override\.\w+(?:\.json)?$/.test(file.path));
  const texts = root.map(({ text }) => text);
  const isPlain = name?.value !== undefined && declaresPlainOutput(texts, name.value);
  return isPlain && more.length === 0 && !isOverridden && !flagValue(parsed, 'state');
}

// The files in a folder and in the modules that it uses, without their line comments.
function readFiles({ folder, dataFolder }: LocalCall, inputs: Inputs, pins: boolean): SourceFile[] {
  const files: SourceFile[] = [];
  const manifest = inputs.read(path.join(dataFolder, 'modules/modules.json')) ?? '';
  const downloaded = Array.from(manifest.matchAll(downloadedModule), (match) => path.resolve(folder, match[1]!));
  const folders = new Set([folder, ...downloaded]);
  for (const current of folders) {
    const isOwn = !current.startsWith(dataFolder + path.sep);
    for (const file of inputs.list(current) ?? []) {
      if (isSource.test(file)) {
        const text = (inputs.read(file, { pins: pins && isOwn }) ?? '').replaceAll(lineComment, '');
        files.push({ path: file, text });
        for (const [, source] of isOwn ? text.matchAll(localModule) : []) {
          folders.add(path.resolve(current, source!));
        }
      } else if (pins && current === folder && isValues.test(file)) {
        inputs.read(file, { pins });
      }
    }
  }

  return files;
}
