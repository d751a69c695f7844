import { defineReasons } from '../model/reason.ts';

export const shellReason = defineReasons('shell', {
  // What cannot be read. The sentences below take one of these as their subject.
  textRunBy: { en: 'The text that {runner} runs', zh: '{runner} 要执行的文本' },
  alias: { en: 'An alias', zh: '某个别名' },
  itemOf: { en: 'An item of {name}', zh: '{name} 中的某一项' },

  unreadable: { en: '{subject} cannot be read.', zh: '{subject}无法读取。' },
  partlyUnreadable: { en: '{subject} has a part that cannot be read.', zh: '{subject}有一部分无法读取。' },
  assembled: {
    en: '{subject} is put together by the command, and cannot be read.',
    zh: '{subject}由命令拼接而成，无法读取。',
  },
  computed: {
    en: '{subject} is computed by the command, and cannot be read.',
    zh: '{subject}由命令计算得出，无法读取。',
  },
  decoded: {
    en: '{subject} is decoded by the command, and cannot be read.',
    zh: '{subject}由命令解码得到，无法读取。',
  },
  downloaded: {
    en: '{subject} is downloaded by the command, and cannot be read.',
    zh: '{subject}由命令下载得到，无法读取。',
  },
  written: { en: '{subject} is written by the command, and cannot be read.', zh: '{subject}由命令写入，无法读取。' },

  syntaxError: {
    en: 'The shell text has a syntax error, and part of it may still run.',
    zh: 'Shell 文本有语法错误，其中一部分仍可能执行。',
  },
  foreignSyntax: {
    en: 'The command uses {dialect} syntax that is not followed.',
    zh: '命令使用了无法分析的 {dialect} 语法。',
  },
  arithmeticError: { en: 'An error in arithmetic skips the rest of its line.', zh: '算术错误会跳过该行的其余部分。' },
  codeInSubscript: { en: 'A subscript holds text that may run a command.', zh: '数组下标中的文本可能会执行命令。' },
  unknownExpansion: {
    en: 'An expansion that the shell may not know can run a command, or skip the rest of its line.',
    zh: 'Shell 可能不认识的展开会执行命令，或跳过该行的其余部分。',
  },
  hiddenExpansion: {
    en: 'A line continuation after `$` may hide an expansion.',
    zh: '`$` 之后的续行符可能隐藏了一次展开。',
  },
  changedInBackground: {
    en: 'The command may change a script before a background job runs it.',
    zh: '命令可能在后台任务运行脚本之前修改它。',
  },
  leftover: {
    en: 'The shell keeps a variable or alias that later text can run.',
    zh: 'Shell 中留下了之后的输入可以执行的变量或别名。',
  },

  crashed: { en: 'The command could not be analysed to the end.', zh: '未能完整分析该命令。' },
  tooDeepToParse: {
    en: "The command is past the parser's limit on nesting.",
    zh: '命令的嵌套层数超出了解析器的上限。',
  },
  limit: {
    en: 'The command is past the limit of {limit} {unit}, so it was not read to the end.',
    zh: '命令超出了 {limit} {unit}的上限，因此没有读完。',
  },
  characters: { en: 'characters', zh: '个字符' },
  steps: { en: 'analysis steps', zh: '个分析步骤' },
  levels: { en: 'levels of nesting', zh: '层嵌套' },
  unknownValues: { en: 'different unknown values', zh: '个不同的未知值' },
  files: { en: 'files', zh: '个文件' },
  bytes: { en: 'bytes in files', zh: '字节文件内容' },
});
