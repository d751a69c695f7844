import type { Context, ShellCall, Status } from '../context.ts';
import { lookUpProgram } from '../programs/catalog.ts';
import { findHandler } from '../programs/program.ts';
import { shellReason } from '../reasons.ts';
import { readText } from '../state/disk.ts';
import { findInheritedAlias } from '../state/inherited.ts';
import { ALIAS } from '../state/keys.ts';
import { setArguments, visible } from '../state/variables.ts';
import type { Command } from '../syntax/parse.ts';
import { runUnreadable } from '../unreadable.ts';
import { isKnown } from '../values/holes.ts';
import { isGuarded } from '../values/mentions.ts';
import { splitAssignment } from '../values/options.ts';
import { concat, concatAll, literal, slice, type Value } from '../values/value.ts';
import { withRedirections } from './redirections.ts';
import { runText } from './text.ts';

const KEYWORDS = /^(?:if|then|elif|else|fi|do|done|for|while|until|case|esac|time|function|select|coproc|[!{}]|\[\[)$/;

export function defineAliases({ words, place }: ShellCall, context: Context): Status {
  const { store, session, process } = context;
  const isGlobal = words.some(({ text }) => /^-[gs]/.test(text));
  for (const word of words) {
    const alias = splitAssignment(word);
    if (alias && isKnown(alias.name) && !isGlobal && !KEYWORDS.test(alias.name)) {
      // An alias takes effect only from the next line on, so an older one stays possible.
      const key = ALIAS + alias.name;
      store.add(key, [{ items: [alias.value], attributes: '', process }]);
      session.hasAliases = true;
      session.findings.links.push(alias.value.text);
    } else if (alias || !isKnown(word.text)) {
      runUnreadable(word, shellReason('alias'), place, context);
    }
  }
  return true;
}

/** Runs a command again, with the text of an alias in place of its name. */
export function expandAlias(node: Command, alias: Value, context: Context): Status {
  const { unit } = context;
  const name = node.name!;
  let text = alias;
  let end = name.end;
  // An alias that ends in a space has the next word looked up too.
  for (const argument of node.args) {
    const next = text.text.endsWith(' ') ? visible(ALIAS + argument.text, context).at(-1)!.items[0] : undefined;
    if (!next) {
      break;
    }
    text = concat(text, next);
    end = argument.end;
  }
  const code = concatAll(slice(unit, node.pos, name.pos), text, slice(unit, end, node.end));
  const place = { unit, position: name.pos };
  const inner = { ...context, expanding: [...context.expanding, name.text] };
  // The body of a here-document lies outside the command's own text.
  const documents = node.redirects.filter(({ type }) => type === 'HereDoc');
  const blanked = code.text.replace(/(?<!<)<<-?\s*[^\s<]+/g, (match) => ' '.repeat(match.length));
  return withRedirections(documents, inner, (redirected) =>
    runText(documents.length > 0 ? { ...code, text: blanked } : code, 'alias', place, redirected),
  );
}

/** Follows what a name that is no known program would run, if the user's start-up files make it an alias. */
export function runInheritedAlias({ name, program, words, place }: ShellCall, context: Context): void {
  const { shell, session, process, unit, elsewhere, expanding, dialect } = context;
  const isTyped = process === 0 && unit.file === undefined && !elsewhere && !expanding.includes(program);
  const isUnheardOf =
    isTyped &&
    !lookUpProgram(program) &&
    !findHandler(program) &&
    !isGuarded(program) &&
    !shell.findBuiltin(program, dialect);
  const alias = isUnheardOf ? findInheritedAlias(name.text, session.options.home) : undefined;
  if (alias) {
    // An approval then holds only while that file stays the same.
    readText(alias.file, context);
    shell.inSubshell({ ...context, expanding: [...expanding, program] }, (inner) => {
      setArguments(words, inner);
      return runText(literal(`${alias.text} "$@"`), 'alias', place, inner);
    });
  }
}
