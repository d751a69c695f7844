import { escapeInvisible } from '../text/escape.ts';

/** Text that is already HTML. Anything else is escaped on its way into a template. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...values.map((value) => toHtml(value))));
}

/** Keeps line breaks, which `markup` would spell out. */
export function multiline(text: string): Markup {
  return new Markup(text.split('\n').map(toHtml).join('\n'));
}

function toHtml(content: Content): string {
  if (content instanceof Markup) {
    return content.text;
  }

  if (Array.isArray(content)) {
    return content.map((each) => toHtml(each)).join('');
  }

  const text = content === false ? '' : String(content ?? '');
  return escapeInvisible(text).replaceAll(/[&<>"']/g, (character) => `&#${character.codePointAt(0)};`);
}
