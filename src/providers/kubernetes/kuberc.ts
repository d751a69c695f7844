import { flagValue } from '../../grammar/flags.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { createFileReader } from '../../text/files.ts';
import { parseYaml } from '../../text/formats.ts';
import { isListed } from '../../text/lists.ts';
import { findInKubeFolder } from './cluster.ts';
import { type CommandLine, readCommandLine } from './command-line.ts';
import { kubectl } from './grammars.ts';
import { asList, asRecord, asText } from './yaml.ts';

type Preference = { name?: string; command: string; flags: Word[]; before: Word[]; after: Word[] };

// Older versions of kubectl do not read the file, so a default is not trusted to prevent a change.
const preventsChange = /^--(?:dry[-_]run|help|local|list)=/;

const readKuberc = createFileReader((text) => {
  const documents = parseYaml(text).map(asRecord);
  return {
    aliases: documents.flatMap(({ aliases }) => asList(aliases).map(toPreference)),
    defaults: documents.flatMap(({ defaults, overrides }) => asList(defaults ?? overrides).map(toPreference)),
  };
});

/** Reads kubectl's words with the aliases and default flags of its `kuberc`, or names the one that cannot be read. */
export function readWithKuberc(
  typed: readonly Word[],
  invocation: Invocation,
  machine: Machine,
): CommandLine & { unreadFile?: string } {
  let words = typed;
  let line = readCommandLine(words, kubectl, { invocation, machine });
  for (const name of listFiles(line)) {
    const content = machine.load(invocation, name.value, readKuberc);
    if (content === 'unreadable') {
      return { ...line, unreadFile: name.text };
    }

    if (content !== 'missing') {
      words = expandAlias(words, line, content.aliases);
      words = [...findDefaults(readCommandLine(words, kubectl, line), content.defaults), ...words];
      line = readCommandLine(words, kubectl, line);
    }
  }

  return line;
}

// kubectl 1.34 takes only `off` from the variable and still reads the usual file, so both count.
function listFiles(line: CommandLine): Word[] {
  const { parsed, invocation, machine } = line;
  const chosen = flagValue(parsed, 'kuberc');
  const variable = machine.variable(invocation, 'KUBERC');
  const usual = findInKubeFolder('kuberc', line);
  if (invocation.elsewhere || variable?.value === 'off') {
    return [];
  }

  return chosen ? [chosen] : [variable ?? [], usual ? knownWord(usual) : []].flat();
}

function expandAlias(words: readonly Word[], { parsed, verb }: CommandLine, aliases: Preference[]): readonly Word[] {
  const alias = isListed(verb, kubectl.own.builtIns) ? undefined : aliases.find(({ name }) => name === verb);
  if (!alias) {
    return words;
  }

  const at = words.indexOf(parsed.operands[0]!);
  const command = alias.command.split(' ').map(knownWord);
  return [...alias.flags, ...words.slice(0, at), ...command, ...alias.before, ...words.slice(at + 1), ...alias.after];
}

// They go first, so that a typed flag wins.
function findDefaults({ parsed }: CommandLine, defaults: Preference[]): Word[] {
  const name = parsed.operands.map(({ text }) => `${text} `).join('');
  const flags = defaults.filter(({ command }) => name.startsWith(`${command} `)).flatMap((each) => each.flags);
  return flags.filter(({ text }) => !preventsChange.test(text));
}

function toPreference(item: unknown): Preference {
  const { name, command, options, flags, prependArgs, appendArgs } = asRecord(item);
  return {
    name: asText(name),
    command: asText(command)?.trim().replaceAll(/\s+/g, ' ') ?? '',
    flags: asList(options ?? flags)
      .map(asRecord)
      .map((option) => knownWord(`--${asText(option.name)}=${asText(option.default) ?? ''}`)),
    before: toWords(prependArgs),
    after: toWords(appendArgs),
  };
}

function toWords(list: unknown): Word[] {
  return asList(list).map((word) => knownWord(asText(word) ?? ''));
}
