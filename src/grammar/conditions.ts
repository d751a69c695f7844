import type { Word } from '../shell/types.ts';
import type { Arguments } from './arguments.ts';
import { type Fit, matchWord } from './match.ts';
import type { Condition } from './schema.ts';
import { knownWord } from './words.ts';

/** Whether a rule's condition holds for the flags and for the operands that follow its command. */
export function testCondition(condition: Condition, parsed: Arguments, operands: Word[]): Fit {
  const patterns = 'some' in condition ? condition.some : 'only' in condition ? condition.only : condition.none;
  const answers = subjectsOf(condition.of, parsed, operands).map((word) => matchWord(word, patterns));
  const isAboutFlags = condition.of === 'flags' || condition.of.startsWith('--');
  const inDoubt = answers.includes('maybe') || (isAboutFlags && parsed.open);

  if ('some' in condition) {
    return answers.includes('yes') ? 'yes' : inDoubt ? 'maybe' : 'no';
  }

  return answers.includes('only' in condition ? 'no' : 'yes') ? 'no' : inDoubt ? 'maybe' : 'yes';
}

function subjectsOf(subject: string, { flags }: Arguments, operands: Word[]): Word[] {
  switch (subject) {
    case 'flags':
      return flags.map((flag) => knownWord(flag.name));
    case 'operands':
      return operands;
    case 'first operand':
      return operands.slice(0, 1);
    case 'later operands':
      return operands.slice(1);
    default: {
      const names = subject.split('|');
      return flags.filter((flag) => names.includes(`--${flag.name}`)).map((flag) => flag.value ?? knownWord(''));
    }
  }
}
