// HCL is searched and not parsed. Text that only looks like a block, as in a block comment, errs towards asking.
import path from 'node:path';
import { lazily, listNames } from '../../grammar/names.ts';
import type { Inputs } from '../../machine/inputs.ts';
import { terraform } from './grammar.ts';

export type SourceFile = { path: string; text: string };

const isSource = /\.(?:tf|tofu)(?:\.json)?$/;
const isValues = /(?:^|[/\\])terraform\.tfvars(?:\.json)?$|\.auto\.tfvars(?:\.json)?$/;
const localModule = /\bsource"?\s{0,99}[=:]\s{0,99}"(\.\.?\/[^"\n]{0,999})"/g;
const downloadedModule = /"Dir": ?"([^"]+)"/g;

// What may stand between a block's type and its label, in HCL or in JSON.
const gap = String.raw`(?:[\s":{[]|/\*.{0,200}?\*/){1,200}`;
const block = (types: string, labels: string) => String.raw`\b(?:${types})${gap}(?:${labels})["\s{]`;
// Some way into a block, past the braces of `${…}` and of maps.
const inside = String.raw`(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,999}\}){0,999}\}){0,2000}?`;

const patterns = lazily(() => {
  const sources = listNames(terraform.own.activeSources).join('|');
  const signsIn = listNames(terraform.own.signInPrograms).join('|');
  return {
    onEveryLoad: new RegExp(block('key_provider|method', 'external')),
    onPlan: [
      new RegExp(`${block('data|ephemeral', sources)}|[{,]\\s{0,99}"(?:${sources})"\\s{0,99}:\\s{0,99}[{[]`),
      new RegExp(
        String.raw`${block('data', 'http')}[^{]{0,200}\{${inside}\bmethod["\s]{0,99}[=:]\s{0,99}(?!\s|"GET"|"HEAD")`,
      ),
      // A provider's way to sign in to a cluster. A probe's `exec` has a list as its command.
      new RegExp(String.raw`\bexec["\s=:[]{0,99}\{${inside}\bcommand["\s]{0,99}[=:]\s{0,99}"(?!(?:${signsIn})")`),
    ],
    httpBackend: new RegExp(String.raw`${block('backend', 'http')}[^}]{0,2000}address\b`),
  };
});

/** The files of the configuration in a folder and of the modules that it uses, without line comments. */
export function readConfiguration(folder: string, dataFolder: string, inputs: Inputs, pins: boolean): SourceFile[] {
  const files: SourceFile[] = [];
  const manifest = inputs.read(path.join(dataFolder, 'modules/modules.json')) ?? '';
  const downloaded = Array.from(manifest.matchAll(downloadedModule), (match) => path.resolve(folder, match[1]!));
  const folders = new Set([folder, ...downloaded]);
  for (const current of folders) {
    const isOwn = !current.startsWith(dataFolder + path.sep);
    for (const file of inputs.list(current) ?? []) {
      if (isSource.test(file)) {
        const text = (inputs.read(file, { pins: pins && isOwn }) ?? '').replaceAll(
          /^[ \t]*(?:#|\/\/)(?!.*\*\/).*/gm,
          '',
        );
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

/** Whether loading this text starts a program or sends a change. Data sources are read only when `plans` is set. */
export function runsProgram(text: string, plans: boolean): boolean {
  const { onEveryLoad, onPlan } = patterns();
  return onEveryLoad.test(text) || (plans && onPlan.some((pattern) => pattern.test(text)));
}

export function namesHttpBackend(text: string): boolean {
  return patterns().httpBackend.test(text);
}

/** Whether the root module declares this output, and nowhere as sensitive. Terraform refuses a sensitive value there. */
export function isPlainOutput(name: string, folder: string, files: SourceFile[]): boolean {
  const root = files.filter((file) => path.dirname(file.path) === folder);
  const blocks = root
    .flatMap(({ text }) =>
      text.split(/^(?=(?:output|variable|resource|data|module|locals|provider|terraform)[ \t]+["{])/m),
    )
    .filter((text) => text.startsWith('output') && text.split('"', 2)[1] === name);
  const isOverridden = root.some((file) => /override\.\w+(?:\.json)?$/.test(file.path));
  return blocks.length > 0 && !isOverridden && !blocks.some((text) => /sensitive(?!\s*=\s*false\b)/.test(text));
}
