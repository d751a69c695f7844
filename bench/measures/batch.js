import { listCommands, programs, toLines } from '../inputs.js';
import { faster, median, run } from '../timing.js';

/** All the commands through one process of each contender, from its start to its end. */
export function measure(options) {
  const commands = listCommands(options);
  const contenders = [
    [...programs.ours, 'check', '--jsonl'],
    programs.safetyNetLines,
    ...(options.dippy ? [programs.dippy(options)] : []),
  ];
  const rounds = Array.from({ length: 3 }, () =>
    contenders.map((words) => {
      const { ms, stdout } = run(words, toLines(commands));
      if (stdout.trimEnd().split('\n').length !== commands.length) {
        throw new Error(`Expected ${commands.length} results from ${words[1]}.`);
      }

      return ms;
    }),
  );
  const [ours, safetyNet, dippy] = contenders.map((_, index) => median(rounds.map((round) => round[index])));
  return [
    faster(`${commands.length} commands, against cc-safety-net`, ours, safetyNet, 15),
    ...(dippy ? [faster(`${commands.length} commands, against Dippy`, ours, dippy, 5)] : []),
  ];
}
