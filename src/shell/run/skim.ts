import type { Context } from '../context.ts';
import { expandString, expandWords } from '../expand/words.ts';
import { nested } from '../limits.ts';
import { lookUpProgram } from '../programs/catalog.ts';
import { setArguments, setString } from '../state/variables.ts';
import { forEachChild, type ParsedScript, type SyntaxNode } from '../syntax/parse.ts';
import { EMPTY } from '../values/value.ts';
import { anyNumberOf, limitChoices } from '../values/widen.ts';
import { withRedirections } from './redirections.ts';
import { run } from './statements.ts';
import { inSubshell } from './subshells.ts';

/**
 * Runs each command of a script once, in the order of the text, whatever branch, loop or function it stands in. That
 * takes linear time, and still finds the scripts that it starts, the files that it touches and what it downloads.
 */
export function skim(script: ParsedScript, context: Context): undefined {
  const skimmed = (context.session.skimmed ??= new Set());
  if (!skimmed.has(context.unit.text)) {
    skimmed.add(context.unit.text);
    const own = { streams: { ...context.streams }, exits: [], traps: [], returns: undefined, loop: undefined };
    visit(script, { ...context, ...own, skimming: true });
  }
}

// Without a substitution or a file to write, these leave no trace when branches do not count.
const IDLE = /^(?:test|\[|:|true|false|echo|printf|break|continue|return|exit|unset)$/;
const HAS_EFFECT = /[$<]\(|`|>(?!&|\s?\/dev\/null)|<<| -v /;

function visit(node: SyntaxNode, context: Context): undefined {
  const visitChildren = (inner: Context) => void nested(() => forEachChild(node, (child) => visit(child, inner)));
  switch (node.type) {
    case 'Command':
    case 'Pipeline':
      if (
        node.type === 'Pipeline' ||
        !IDLE.test(node.name?.text ?? '') ||
        HAS_EFFECT.test(context.unit.text.slice(node.pos, node.end))
      ) {
        run(node, context);
        context.store.reachable = true;
      }
      break;
    case 'Word':
      if (/[$<]\(|`/.test(node.text)) {
        expandString(node, context);
      }
      break;
    case 'Redirected':
      withRedirections(node.redirects, context, (inner) => visit(node.command, inner));
      break;
    case 'Subshell':
      inSubshell(context, visitChildren);
      break;
    case 'Function':
      // Other functions stay undefined, so a call to one is like a call to any unfamiliar program.
      if (isHelper(context.unit.text.slice(node.pos, node.end))) {
        run(node, context);
      }
      inSubshell(context, (inner) => {
        setArguments([anyNumberOf([])], inner);
        return visitChildren(inner);
      });
      break;
    case 'For': {
      const words = expandWords(node.wordlist ?? [], context).flat();
      setString(node.name.value, limitChoices(words.length > 0 ? words : [EMPTY]), context);
      visit(node.body, { ...context, repeated: true });
      break;
    }
    case 'Statement':
      visit(node.command, context);
      break;
    default:
      visitChildren(context);
  }
}

const RUNS_ARGUMENTS =
  /(?:^|[;&|{(!]|\b(?:then|do|else|if|exec|eval|sudo|time|command))[ \t]*"?\$\{?(?:[@*]|1\}?["\s])/m;

/** A short function that runs its arguments or downloads something, and so matters at each call. */
function isHelper(code: string): boolean {
  return code.length < 1500 && (RUNS_ARGUMENTS.test(code) || (code.match(/[a-z]\w+/g) ?? []).some(downloads));
}

function downloads(word: string): boolean | undefined {
  return lookUpProgram(word)?.downloader;
}
