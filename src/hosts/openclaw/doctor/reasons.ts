import { defineReasons } from '../../../model/reason.ts';

export const because = defineReasons('openclaw-doctor', {
  hook: { en: 'Hook', zh: '钩子' },
  live: {
    en: 'The running OpenClaw gateway sent a test call through the hook.',
    zh: '正在运行的 OpenClaw 网关已将测试调用送经钩子。',
  },
  unreached: { en: 'The OpenClaw gateway could not be reached: {cause}', zh: '无法连接 OpenClaw 网关：{cause}' },
  missed: {
    en: 'A test call went through the running gateway without meeting the hook, so nothing is checked.',
    zh: '测试调用通过了正在运行的网关，却未经过钩子，因此不会检查任何调用。',
  },
  noTool: {
    en: 'The hook could not be tested, because the gateway offers none of {tools}.',
    zh: '网关未提供 {tools} 中的任何工具，无法测试钩子。',
  },
  start: {
    en: 'Start the gateway. If it is running, run "openclaw plugins enable cloud-hitl", see that plugins.allow lists it and that "enabled" is true in its settings, then "openclaw gateway restart".',
    zh: '请启动网关。若已在运行，请执行“openclaw plugins enable cloud-hitl”，确认 plugins.allow 中列有此插件且其设置中 "enabled" 为 true，再执行“openclaw gateway restart”。',
  },
  prompts: { en: 'Prompts', zh: '审批提示' },
  untested: {
    en: 'Not tested, as the plugin does not answer in a gateway: {cause}',
    zh: '插件未在网关中响应，因此未测试：{cause}',
  },
  again: {
    en: "Run doctor again once the hook is live. The checks below used this shell's environment, not the gateway's.",
    zh: '请在钩子生效后再次运行 doctor。以下检查使用的是当前 shell 的环境，而非网关的环境。',
  },
  controlUi: { en: 'Control UI', zh: '控制台' },
  raises: {
    en: 'The plugin can raise approvals, which an operator with admin rights sees while the UI is open.',
    zh: '插件可以发起审批，具有管理员权限的操作员打开控制台即可看到。',
  },
  connect: {
    en: 'See that "openclaw gateway status" can connect from this machine with the configured credentials.',
    zh: '请确认“openclaw gateway status”能在本机使用已配置的凭证连接。',
  },
  channel: { en: 'Channel {channel}', zh: '渠道 {channel}' },
  carries: {
    en: 'It can carry a prompt, which an authorised sender answers.',
    zh: '可以发送审批提示，由获得授权的用户答复。',
  },
  mute: { en: 'It cannot send messages, so no prompt reaches it.', zh: '无法发送消息，审批提示到不了此渠道。' },
  stopped: { en: 'It has stopped with an error, so no prompt reaches it.', zh: '已因错误停止，审批提示到不了此渠道。' },
  noCommands: {
    en: 'commands.text is off, so "/hitl approve" may not work there.',
    zh: 'commands.text 已关闭，“/hitl approve”可能无法使用。',
  },
  mendChannel: {
    en: 'Run "openclaw channels status --probe", and leave commands.text on. Until then, approve in the Control UI.',
    zh: '请运行“openclaw channels status --probe”，并保持 commands.text 开启。在此之前，请在控制台中审批。',
  },
  group: { en: 'Group {group}', zh: '审批组 {group}' },
  groupAsked: { en: 'It is asked over {channel}.', zh: '通过 {channel} 向该组发起审批。' },
  groupMute: {
    en: 'Its chat is on {channel}, which is not set up here.',
    zh: '其群聊位于 {channel}，但此渠道尚未配置。',
  },
  mendGroup: {
    en: 'Mend approvers.{group}.chat, or set the channel up.',
    zh: '请修正 approvers.{group}.chat，或配置该渠道。',
  },
  direct: { en: 'Direct chats', zh: '私聊' },
  shared: {
    en: "All direct chats share one session, so people share one history and can see each other's work.",
    zh: '所有私聊共用一个会话，用户之间共享历史，可能看到彼此的工作内容。',
  },
  separate: {
    en: 'session.dmScope is {scope}, so each person has their own session.',
    zh: 'session.dmScope 为 {scope}，每位用户都有独立的会话。',
  },
  note: { en: "Agent's note", zh: '策略说明' },
  told: { en: 'The agent is told its policy at the start of each turn.', zh: '每轮开始时都会向智能体说明其策略。' },
  untold: {
    en: 'The agent learns its policy only when a call is blocked.',
    zh: '智能体只有在调用被拦截时才会得知其策略。',
  },
  run: { en: 'Run "{command}".', zh: '请运行“{command}”。' },
  mayRun: { en: 'Optionally, run "{command}".', zh: '可选：运行“{command}”。' },
});
