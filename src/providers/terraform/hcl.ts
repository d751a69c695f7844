// HCL is searched and not parsed. Text that only looks like a block, as in a block comment, errs towards asking.
import { lazily } from '../../text/lazily.ts';
import { listNames } from '../../text/lists.ts';
import { terraform } from './grammar.ts';

// What may stand between a block's type and its label, in HCL or in JSON.
const gap = String.raw`(?:[\s":{[]|/\*(?:[^*]|\*(?!/)){0,999}\*/){1,200}`;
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
      new RegExp(
        String.raw`(?<![\w-])exec["\s=:[]{0,99}\{${inside}\bcommand["\s]{0,99}[=:]\s{0,99}"(?!(?:${signsIn})")`,
      ),
    ],
    httpBackend: new RegExp(String.raw`${block('backend', 'http')}[^}]{0,2000}address\b`),
  };
});

/** Whether loading this text starts a program or sends a change. Data sources are read only when `plans` is set. */
export function runsProgram(text: string, plans: boolean): boolean {
  const { onEveryLoad, onPlan } = patterns();
  return onEveryLoad.test(text) || (plans && onPlan.some((pattern) => pattern.test(text)));
}

export function namesHttpBackend(text: string): boolean {
  return patterns().httpBackend.test(text);
}

/** Whether these texts declare the output, and nowhere as sensitive. Terraform refuses a sensitive value in such a one. */
export function declaresPlainOutput(texts: string[], name: string): boolean {
  const blocks = texts
    .flatMap((text) => text.split(/^(?=(?:output|variable|resource|data|module|locals|provider|terraform)[ \t]+["{])/m))
    .filter((text) => text.startsWith('output') && text.split('"', 2)[1] === name);
  return blocks.length > 0 && !blocks.some((text) => /sensitive(?!\s*=\s*false\b)/.test(text));
}
