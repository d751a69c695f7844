import { defineReasons } from '../../model/reason.ts';

export const programReason = defineReasons('programs', {
  // What cannot be read. These are the subjects of other sentences.
  script: { en: 'The script {file}', zh: '脚本 {file} ' },
  file: { en: 'The file {file}', zh: '文件 {file} ' },
  scriptName: { en: 'The name of a script', zh: '某个脚本的名称' },
  unnamedScript: { en: 'A script of unknown name', zh: '某个名称未知的脚本' },
  shellInput: { en: 'The text that the shell reads', zh: 'Shell 读入的文本' },
  argumentList: { en: 'A list of arguments', zh: '某个参数列表' },
  programName: { en: 'The name of a program', zh: '某个程序的名称' },
  unnamedProgram: { en: 'A program of unknown name', zh: '某个名称未知的程序' },

  mayBe: { en: 'A program of unknown name may be {program}.', zh: '某个名称未知的程序可能是 {program}。' },
  handed: {
    en: '{runner} is handed a call to {program}, and may run it.',
    zh: '{runner} 收到了一条 {program} 调用，可能会执行它。',
  },
  renamed: {
    en: 'The command gives {program} another name, under which its calls would not be seen.',
    zh: '命令给 {program} 起了另一个名字，用这个名字发起的调用将无法被发现。',
  },
  sed: { en: 'A sed script may run {program}.', zh: 'sed 脚本可能会运行 {program}。' },
  namesake: {
    en: 'The script {file} may be a local file that runs {program}.',
    zh: '脚本 {file} 可能就是本机上那个会运行 {program} 的文件。',
  },
  restarts: { en: 'The script {file} starts itself again and again.', zh: '脚本 {file} 反复启动它自己。' },
  mayChange: {
    en: 'The command may change the script {file} before it runs it.',
    zh: '命令可能在运行脚本 {file} 之前修改它。',
  },
  madeThenRun: {
    en: 'The command makes or changes {file} and then runs it, so it cannot be read in advance.',
    zh: '命令先生成或修改 {file} 再运行它，因此无法预先读取。',
  },
  runsLater: {
    en: 'The command writes text that cannot be read into {file}, which is run later.',
    zh: '命令把无法读取的文本写入了 {file}，该文件之后会被自动运行。',
  },
  unreadTasks: {
    en: '{file} names {program}, and has tasks that cannot be read.',
    zh: '{file} 中提到了 {program}，且其中有无法读取的任务。',
  },
});
