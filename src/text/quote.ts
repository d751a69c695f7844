import { quote } from 'shell-quote';

// shell-quote escapes `=`, `:`, `,` and `@`, which mean nothing to a shell inside an argument.
const plainWord = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

/** A command line that a shell splits back into these words. */
export function quoteWords(words: readonly string[]): string {
  return words.map((word) => (plainWord.test(word) ? word : quote([word]))).join(' ');
}
