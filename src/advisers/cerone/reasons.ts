import { defineReasons } from '../../model/reason.ts';

export const because = defineReasons('cerone', {
  rejected: { en: 'Cerone rejected it: {violation}', zh: 'Cerone 拒绝了此调用：{violation}' },
  flagged: { en: 'Cerone flagged it: {violation}', zh: 'Cerone 标记了此调用：{violation}' },
  other: { en: 'Cerone answered "{result}": {violation}', zh: 'Cerone 的答复是“{result}”：{violation}' },
  trial: { en: 'Cerone trial: {warning}', zh: 'Cerone 试用提示：{warning}' },
  nearLimit: { en: 'the limit is near.', zh: '即将达到上限。' },
  trialEnded: {
    en: 'The Cerone trial has ended. Set cerone.apiKey, or remove the cerone setting.',
    zh: 'Cerone 试用已结束。请设置 cerone.apiKey，或移除 cerone 配置。',
  },
  fix: { en: 'Check cerone.baseUrl and cerone.apiKey.', zh: '请检查 cerone.baseUrl 和 cerone.apiKey。' },
  probed: {
    en: 'The agent is registered, and the answer for "{command}" is {answer}.',
    zh: '智能体已注册，对“{command}”的答复是 {answer}。',
  },
});
