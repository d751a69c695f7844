import { defineReasons } from '../model/reason.ts';

export const because = defineReasons('doctor', {
  settings: { en: 'Settings', zh: '设置' },
  valid: { en: 'Valid. Rules: {count}.', zh: '有效，共 {count} 条规则。' },
  mendSettings: {
    en: 'Mend that setting. Cloud commands are blocked until then.',
    zh: '请修正该设置。在此之前，云命令都会被拦截。',
  },
  off: { en: 'The gate is switched off.', zh: '审批关卡已关闭。' },
  switchOn: { en: 'Set "enabled" to true.', zh: '请将 "enabled" 设为 true。' },
  open: { en: 'These run with no approval: {effects}.', zh: '以下类别无需审批即可执行：{effects}。' },
  askFor: { en: 'Set effects.{effect} to "ask".', zh: '请将 effects.{effect} 设为 "ask"。' },
  mode: { en: 'Mode', zh: '模式' },
  observing: {
    en: 'The mode is "observe": every cloud command runs, deletes included, and is only recorded.',
    zh: '当前为观察模式（observe）：包括删除在内的所有云命令都会执行，仅作记录。',
  },
  enforce: { en: 'Set "mode" to "enforce" when the trial is over.', zh: '试用结束后，请将 "mode" 设为 "enforce"。' },
  clouds: { en: 'Clouds', zh: '云' },
  noClouds: {
    en: "No cloud's CLI is on the PATH. SDK calls and MCP tools are checked all the same.",
    zh: 'PATH 中没有任何云的命令行工具。SDK 调用和 MCP 工具仍会被检查。',
  },
  guarded: { en: 'Guarded. {scope}', zh: '已受保护。{scope}' },
  alone: { en: 'Local policy decides alone: {cause}', zh: '仅由本地策略决定：{cause}' },
  store: { en: 'Audit store', zh: '审计存储' },
  writable: { en: '{detail}', zh: '可写入，记录会被签名：{folder}' },
  mendStore: {
    en: 'Free some space, or mend the permissions or audit.key. Changes are blocked until then.',
    zh: '请释放空间，或修正权限或 audit.key。在此之前，变更都会被拦截。',
  },
  hosts: { en: 'Hosts', zh: '宿主' },
  noHosts: {
    en: 'The gate is installed in no host, so nothing is checked.',
    zh: '审批关卡尚未安装到任何宿主，因此不会检查任何调用。',
  },
  installOne: {
    en: 'Run "cloud-hitl install HOST" with one of: {names}.',
    zh: '请运行“cloud-hitl install HOST”，HOST 可为：{names}。',
  },
  without: { en: 'It is on this machine without the gate.', zh: '本机装有此宿主，但未安装审批关卡。' },
  install: { en: 'Run "cloud-hitl install {name}".', zh: '请运行“cloud-hitl install {name}”。' },
  incomplete: {
    en: 'The hook in {file} is missing from an event, limited to some tools, or does not fail closed.',
    zh: '{file} 中的钩子缺少某个事件、仅限部分工具，或出错时不会拦截调用。',
  },
  moved: {
    en: 'The hook was installed with other values than this shell has for one of {names}.',
    zh: '安装钩子时，{names} 中有变量的值与当前 shell 不同。',
  },
  silent: {
    en: 'The installed command did not answer a test call: {cause}',
    zh: '已安装的命令未响应测试调用：{cause}',
  },
  live: {
    en: 'The installed command answered a test call, and nothing keeps the host from running it in this folder.',
    zh: '已安装的命令响应了测试调用，宿主在此文件夹中会运行它。',
  },
  untold: {
    en: 'The hook works, but whether the host runs it cannot be told: {cause}',
    zh: '钩子可用，但无法确认宿主是否会运行它：{cause}',
  },
  protected: { en: 'You are protected.', zh: '你已受到保护。' },
  onlyObserved: {
    en: 'The gate is working, but it only observes: you are not protected.',
    zh: '审批关卡运行正常，但仅在观察：你尚未受到保护。',
  },
  broken: {
    en: 'The gate is not working as it should. See the failures above.',
    zh: '审批关卡未正常工作，请查看上面的失败项。',
  },
});
