import { toFinding } from './finding.ts';
import { knownWord } from '../grammar/arguments.ts';
import { draftFileUse } from './protection/draft.ts';
import { findByEnding, findProtected } from './protection/paths.ts';
import { quoteWords } from '../text/quote.ts';
import { Redactor } from '../redact/redactor.ts';
import { Survey } from './survey.ts';
import type { Classification, ClassifyOptions } from './types.ts';

export type FileAccess = { paths: readonly string[]; access: 'read' | 'write' };

/** Judges a call of the host's file tools. A path that is not protected gives no finding. */
export function classifyFileAccess({ paths, access }: FileAccess, options: ClassifyOptions): Classification {
  const place = { cwd: options.cwd, survey: new Survey(options), links: true };
  const redactor = new Redactor('', { invocations: [], assignments: [], exports: [] }, []);
  const findings = paths.flatMap((path) => {
    // A search tool reads the folder that it is given, and a patch can remove one.
    const use = { access, depth: 'near' } as const;
    const found = findProtected(path, use, place) ?? findByEnding(path, use, place.survey.locations);
    const word = knownWord(path);
    const site = { program: access, arguments: [word], via: [] };
    return found ? toFinding([draftFileUse(word, access, found), site], redactor) : [];
  });
  return { findings, command: quoteWords([access, ...paths.map((path) => redactor.text(path))]), scripts: [] };
}
