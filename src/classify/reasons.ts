import { defineReasons } from '../model/reason.ts';

export const because = defineReasons('classify', {
  'reads-file': { en: 'It may read {holds}.', zh: '它可能读取{holds}。' },
  'changes-file': { en: 'It may change {holds}.', zh: '它可能修改{holds}。' },
  'prints-variable': {
    en: 'It may print or pass on the key in {variable}.',
    zh: '它可能显示或传出变量 {variable} 中的密钥。',
  },
  'own-files': { en: "the gate's own files", zh: '审批关卡自身的文件' },
  edited: {
    en: 'Cursor keys, completion or history may turn this line into a cloud command.',
    zh: '方向键、补全或历史记录可能把这一行变成云命令。',
  },
  'named-by-rule': { en: 'A rule names this command.', zh: '有规则指定了这条命令。' },
});
