import { defineReasons } from '../../model/reason.ts';

export const because = defineReasons('gemini-hook', {
  trust: {
    en: 'Gemini CLI runs hooks only in folders that you trust. Choose "Trust folder" when it asks, or use /permissions.',
    zh: 'Gemini CLI 只在受信任的文件夹中运行钩子。请在它询问时选择“Trust folder”，或使用 /permissions。',
  },
  untrusted: {
    en: 'Gemini CLI does not trust {folder}, so it skips the hook there.',
    zh: 'Gemini CLI 未信任 {folder}，在该文件夹中会跳过钩子。',
  },
});
