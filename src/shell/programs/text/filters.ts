// What the everyday line filters leave of a text. Anything beyond their plainest forms gives `undefined`.
import { escapeRegExp } from '../../../text/escape.ts';
import { isListed } from '../../../text/lists.ts';
import { spend } from '../../limits.ts';
import { hasOption, type Options, optionTexts, optionValues, readOptions } from '../../values/options.ts';
import { literal, textsOf } from '../../values/value.ts';

type Lines = readonly string[];

const PRINTS_FIELD = /^(NR ?> ?1)?(?:\/([\w |^-]+)\/)? ?\{ ?print \$([1-9]) ?\}$/;

type Filter = {
  /** The files that it reads in place of its input. */
  files: string[];
  apply(lines: Lines): Lines | undefined;
};

export function readFilter([program, ...texts]: readonly string[]): Filter | undefined {
  const parse = (valued: string, plain: string) => {
    const parsed = readOptions(texts.map(literal), valued, Infinity);
    const isPlain = parsed.options.every(({ name }) => isListed(name, valued) || isListed(name, plain));
    return isPlain ? parsed : undefined;
  };
  switch (program) {
    case 'grep':
    case 'egrep':
    case 'rg': {
      const parsed = parse('-e', '-i -v -E -F -o -w -x -a -s -z -q -c -h --color');
      return filter(parsed, parsed && hasOption(parsed, '-e') ? 0 : 1, (lines) => grep(lines, parsed!, program));
    }
    case 'cut':
      return filter(parse('-d -f -c', ''), 0, cut);
    case 'awk': {
      const parsed = parse('-F', '');
      return PRINTS_FIELD.test(parsed?.operands[0]?.text ?? '') ? filter(parsed, 1, awk) : undefined;
    }
    case 'sed':
      return filter(parse('', '-E -r -e'), 1, sed);
    case 'tr':
      return filter(parse('', '-d'), 2, translate);
    case 'sort':
      return filter(parse('', '-u -n -r -f -V -z'), 0, (lines, parsed) =>
        hasOption(parsed, '-u') ? [...new Set(lines)] : lines,
      );
    case 'uniq':
      return filter(parse('', ''), 0, (lines) => lines.filter((line, index) => line !== lines[index - 1]));
    case 'strings':
      return filter(parse('', ''), 0, (lines) => lines.flatMap((line) => line.split('\0')));
    case 'head':
    case 'tail':
      texts = texts.map((text) => text.replace(/^-(?=\d)/, '-n'));
      return filter(parse('-n', ''), 0, (lines, parsed) => takeEnd(lines, valueOf(parsed, '-n') ?? '10', program));
    default:
      return undefined;
  }
}

/** `own` is the number of operands that are no files. */
function filter(
  parsed: Options | undefined,
  own: number,
  apply: (lines: Lines, parsed: Options) => Lines | undefined,
): Filter | undefined {
  return parsed && { files: textsOf(parsed.operands).slice(own), apply: (lines) => apply(lines, parsed) };
}

function valueOf(parsed: Options, option: string): string | undefined {
  return optionTexts(parsed, option).at(-1);
}

function grep(lines: Lines, parsed: Options, program: string): Lines | undefined {
  const has = (option: string) => hasOption(parsed, option);
  const given = has('-e') ? optionValues(parsed, '-e') : parsed.operands.slice(0, 1);
  const sources = given.map(({ text }) =>
    has('-F') ? escapeRegExp(text) : toSource(text, has('-E') || program !== 'grep'),
  );
  const edge = has('-x') ? ['^', '$'] : has('-w') ? ['\\b', '\\b'] : ['', ''];
  const pattern = compile(edge.join(`(?:${sources.join('|')})`), has('-i') ? 'gi' : 'g', lines);
  if (!pattern || has('-q') || has('-c')) {
    return has('-q') || has('-c') ? [] : undefined;
  }
  return has('-o')
    ? lines.flatMap((line) => line.match(pattern) ?? [])
    : lines.filter((line) => (line.search(pattern) === -1) === has('-v'));
}

const CLASSES: Record<string, string> = {
  space: '\\s',
  blank: ' \\t',
  digit: '\\d',
  alpha: 'A-Za-z',
  upper: 'A-Z',
  alnum: 'A-Za-z\\d',
};

function toSource(pattern: string, isExtended: boolean): string {
  const source = pattern.replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? '\\k');
  return isExtended ? source : source.replace(/(\\?)([|(){}+?])/g, (_, slash, sign) => (slash ? sign : `\\${sign}`));
}

// The pattern comes from the command, so it is used only where it cannot take long.
function compile(source: string, flags: string, lines: Lines): RegExp | undefined {
  const repeats = source.match(/(?<!\\)[*+]/g)?.length ?? 0;
  const cost = lines.reduce((sum, { length }) => sum + length ** (repeats + 1), 0) / 1000;
  const isIntricate = /\)[*+?{]|\{|\\[k<>\d]/.test(source) || source.split(/(?<!\()\?|\(/).length > 6;
  if (source.length > 400 || isIntricate || cost > 100_000) {
    return undefined;
  }
  spend(cost / 10);
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

function cut(lines: Lines, parsed: Options): Lines | undefined {
  const [, from, dash, to] = /^(\d*)(-?)(\d*)$/.exec(valueOf(parsed, '-f') ?? valueOf(parsed, '-c') ?? '?') ?? [];
  const separator = hasOption(parsed, '-c') ? '' : (valueOf(parsed, '-d') ?? '\t');
  const pick = (line: string) =>
    line
      .split(separator)
      .slice(Number(from || 1) - 1, dash ? Number(to || Infinity) : Number(from))
      .join(separator);
  return from === undefined ? undefined : lines.map((line) => (line.includes(separator) ? pick(line) : line));
}

function awk(lines: Lines, parsed: Options): Lines | undefined {
  const [, header, wanted = '', field] = PRINTS_FIELD.exec(parsed.operands[0]!.text)!;
  const separator = valueOf(parsed, '-F');
  if (separator !== undefined && separator.length !== 1) {
    return undefined;
  }
  const split = (line: string) => (separator ? line.split(separator) : line.trim().split(/\s+/));
  return lines
    .slice(header ? 1 : 0)
    .filter((line) => line.match(wanted))
    .map((line) => split(line)[Number(field) - 1] ?? '');
}

function sed(lines: Lines, parsed: Options): Lines | undefined {
  const script = parsed.operands[0]?.text ?? '';
  const [, deleted] = /^\/([^/]*)\/d$/.exec(script) ?? [];
  const [, , source = deleted, replacement, flags = ''] =
    /^s([/|#@])((?:(?!\1).)*)\1((?:(?!\1)[^&$])*)\1(g?)$/.exec(script.slice(0, 400)) ?? [];
  const pattern =
    source === undefined ? undefined : compile(toSource(source, hasOption(parsed, '-E -r')), flags, lines);
  if (!pattern) {
    return script === '1d' ? lines.slice(1) : undefined;
  }
  return replacement === undefined
    ? lines.filter((line) => !pattern.test(line))
    : lines.map((line) => line.replace(pattern, replacement.replace(/\\(\d)/g, '$$$1')));
}

const ESCAPES: Record<string, string> = { '\\0': '\0', '\\000': '\0', '\\n': '\n', '\\r': '\r', '\\t': '\t' };

function translate(lines: Lines, parsed: Options): Lines | undefined {
  const [from, to = ''] = parsed.operands.map(({ text }) => ESCAPES[text] ?? text);
  return from?.length === 1 && to.length <= 1 ? lines.join('\n').replaceAll(from, to).split('\n') : undefined;
}

function takeEnd(lines: Lines, count: string, program: string): Lines | undefined {
  if (!/^\+?[1-9]\d*$/.test(count)) {
    return undefined;
  }
  return program === 'head'
    ? lines.slice(0, Number(count))
    : lines.slice(count[0] === '+' ? Number(count) - 1 : -Number(count));
}
