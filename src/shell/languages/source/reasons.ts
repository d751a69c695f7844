import { defineReasons, type Reason } from '../../../model/reason.ts';
import type { ShellCall } from '../../context.ts';
import { describeFile } from '../../programs/locate.ts';

export const sourceReason = defineReasons('source', {
  file: { en: 'The file {file}', zh: '文件 {file} ' },
  inline: { en: 'The code given to {program}', zh: '交给 {program} 的代码' },
  mayRun: { en: '{subject} may run {program}.', zh: '{subject}可能会运行 {program}。' },
  unreadable: { en: '{subject} cannot be read.', zh: '{subject}无法读取。' },
  given: {
    en: '{subject} starts programs, and is given a call to {program}.',
    zh: '{subject}会启动其他程序，并且收到了对 {program} 的调用。',
  },
  guessed: {
    en: '{subject} may run a script that calls a guarded program.',
    zh: '{subject}可能会运行一个调用受保护程序的脚本。',
  },
  handed: {
    en: '{runner} is handed a call to {program}, and may run it.',
    zh: '{runner} 收到了对 {program} 的调用，可能会执行它。',
  },
  syntax: {
    en: '{subject} has a syntax error, so its calls cannot all be named.',
    zh: '{subject}有语法错误，无法列出它的全部调用。',
  },
  limit: {
    en: '{subject} is past the limit on size or steps, so its calls cannot all be named.',
    zh: '{subject}超出了大小或步数限制，无法列出它的全部调用。',
  },
  evaluated: { en: '{subject} runs text as code.', zh: '{subject}会把文本当作代码执行。' },
  imported: { en: '{subject} imports code that cannot be found.', zh: '{subject}导入了找不到的代码。' },
  escaped: {
    en: '{subject} hands a cloud client to code that cannot be read.',
    zh: '{subject}把云客户端交给了无法读取的代码。',
  },
  program: {
    en: '{subject} starts a command that cannot be told.',
    zh: '{subject}会启动一条无法确定的命令。',
  },
  sdk: {
    en: '{subject} makes a call through {library} that cannot be named.',
    zh: '{subject}通过 {library} 发起了无法确定的调用。',
  },
  signed: {
    en: '{subject} signs a request to a cloud API by hand.',
    zh: '{subject}自行签名并向云 API 发送请求。',
  },
});

/** What starts a sentence about a source. */
export function subjectOf({ path }: { path?: string | undefined }, { program }: ShellCall): Reason {
  return path === undefined ? sourceReason('inline', { program }) : sourceReason('file', { file: describeFile(path) });
}
