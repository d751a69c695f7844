import { defineReasons } from '../../model/reason.ts';

export const because = defineReasons('codex-hook', {
  trust: {
    en: 'Start "codex" and trust the hooks when it asks, or use /hooks. Until then it skips them without a warning.',
    zh: '请启动“codex”并在它询问时信任这些钩子，或使用 /hooks。在此之前，它会跳过钩子且不作任何提示。',
  },
  untrusted: { en: 'Codex skips the hook, which it lists as {status}.', zh: 'Codex 会跳过此钩子，其状态为 {status}。' },
  unlisted: { en: 'Codex does not list the hook in {folder}.', zh: '在 {folder} 中，Codex 未列出此钩子。' },
  switchOn: {
    en: 'See that no config.toml sets features.hooks to false, and that hooks.json is valid.',
    zh: '请确认没有 config.toml 将 features.hooks 设为 false，且 hooks.json 有效。',
  },
  openShell: {
    en: 'It opens a shell or an interpreter, and Codex does not show the gate what is typed there.',
    zh: '它会打开交互式 shell 或解释器，而 Codex 不会让审批关卡看到在其中输入的内容。',
  },
});
