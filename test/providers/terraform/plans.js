import { say } from '../../../src/model/reason.ts';
import { classify } from '../../helpers/classify.js';

/** The operation of `apply`, once `plan` has printed `output` some minutes before. Its details are in words. */
export function applyAfterPlan({ plan = 'terraform plan', output, minutes = 0, apply = 'terraform apply', language }) {
  const notes = classify(plan).findings.flatMap((finding) => finding.note?.(output) ?? []);
  const findNote = (key) => {
    const note = notes.findLast((each) => each.key === key);
    return note && { ...note, time: Date.now() - minutes * 60_000 };
  };

  const { operation } = classify(apply, { findNote }).findings.at(-1);
  const details = operation.details.filter(({ code }) => code.startsWith('terraform.'));
  return { ...operation, notes, details: details.map((detail) => say(detail, language)) };
}
