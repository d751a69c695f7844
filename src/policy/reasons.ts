import { defineReasons } from '../model/reason.ts';

export const because = defineReasons('policy', {
  nothing: { en: 'No cloud operation was found.', zh: '未发现云操作。' },
  off: { en: 'The gate is switched off.', zh: '审批关卡已关闭。' },
  allow: { en: 'The rule for "{match}" says allow.', zh: '规则“{match}”允许此操作。' },
  ask: { en: 'The rule for "{match}" says ask.', zh: '规则“{match}”要求审批。' },
  deny: { en: 'The rule for "{match}" says deny.', zh: '规则“{match}”禁止此操作。' },
  'may-apply': {
    en: 'Part of the call is not known, so this rule may apply: {reason}',
    zh: '调用的部分内容未知，因此这条规则可能适用：{reason}',
  },
  split: {
    en: '{reason} Make two calls: first the one that makes or edits the script, then the one that runs it, so that it can be read.',
    zh: '{reason}请分两次调用：先生成或修改脚本，再运行它，以便先读取其内容。',
  },
});
