export type Language = 'en' | 'zh';

/** Why something is so, as a code with values. It is put into words late, in the language of whoever reads it. */
export type Reason = { code: string; values?: Values };
type Values = Readonly<Record<string, string | number | Reason>>;

/** A sentence in each language. `{name}` stands for the value of that name. */
export type Wording = Readonly<Record<Language, string>>;

type Sentences<Name extends string> = Readonly<Record<Name, Wording>>;

const topics = new Map<string, () => Sentences<string>>();

/** Registers a topic's sentences, and returns what makes its reasons. Records keep the codes, so they never change. */
export function defineReasons<Name extends string>(
  topic: string,
  sentences: Sentences<Name> | (() => Sentences<Name>),
): (name: Name, values?: Values) => Reason {
  topics.set(topic, typeof sentences === 'function' ? sentences : () => sentences);
  return (name, values) => (values ? { code: `${topic}.${name}`, values } : { code: `${topic}.${name}` });
}

const general = defineReasons('general', {
  text: { en: '{text}', zh: '{text}' },
  both: { en: '{first} {second}', zh: '{first}{second}' },
});

/** Somebody else's words, such as a rule's or a service's, which are not translated. */
export function verbatim(text: string): Reason {
  return general('text', { text });
}

export function both(first: Reason, second: Reason): Reason {
  return general('both', { first, second });
}

/** A reason in words. A code that this release does not know is shown as it is. */
export function say({ code, values }: Reason, language: Language = 'en'): string {
  const sentence = findWording(code)?.[language] ?? code;
  return values
    ? sentence.replaceAll(/\{(\w+)\}/g, (_, name: string) => {
        const value = values[name] ?? '';
        return typeof value === 'object' ? say(value, language) : String(value);
      })
    : sentence;
}

/** The words for a verdict or an operation. The oldest records hold only the English sentence. */
export function explain({ reason, why }: { reason: string; why?: Reason }, language: Language): string {
  return why && findWording(why.code) ? say(why, language) : reason;
}

/** The reason with each of its texts changed, as redaction needs. */
export function mapValues(reason: Reason, change: (text: string) => string): Reason {
  if (!reason.values) {
    return reason;
  }

  const values = Object.entries(reason.values).map(([name, value]) => [
    name,
    typeof value === 'string' ? change(value) : typeof value === 'object' ? mapValues(value, change) : value,
  ]);
  return { code: reason.code, values: Object.fromEntries(values) };
}

function findWording(code: string): Wording | undefined {
  const dot = code.indexOf('.');
  return topics.get(code.slice(0, dot))?.()[code.slice(dot + 1)];
}
