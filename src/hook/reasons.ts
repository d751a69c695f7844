import { defineReasons } from '../model/reason.ts';

export const because = defineReasons('hook', {
  approvalNeeded: { en: 'Approval needed', zh: '需要审批' },
  notYetRun: { en: "The call was not run: it needs a person's approval.", zh: '此调用未执行：需要人工审批。' },
  runApprove: {
    en: 'Ask the user to run "cloud-hitl approve {code}" in a terminal of their own. You may not run that yourself.',
    zh: '请让用户在自己的终端中运行“cloud-hitl approve {code}”。你不得代为运行。',
  },
  openLink: {
    en: 'Ask the user to approve it with {adviser}, at a link that you may not open yourself: {link}',
    zh: '请让用户通过以下链接在{adviser}审批，你不得代为打开：{link}',
  },
  answerThere: { en: '{adviser} is asking a person.', zh: '{adviser} 正在请求人工审批。' },
  thenRepeat: {
    en: 'End your turn now. When the user says that it is approved, repeat this call unchanged: it then runs once. The request expires in {minutes} min.',
    zh: '请立即结束本轮。待用户告知已批准后，原样重复此调用，届时它会执行一次。该请求 {minutes} 分钟后过期。',
  },
  ifUnprompted: {
    en: 'Where no prompt can be shown, the user runs "cloud-hitl approve {code}" and the agent repeats the call.',
    zh: '若无法显示确认提示，请用户运行“cloud-hitl approve {code}”，再由智能体重复此调用。',
  },
  needsGroup: {
    en: 'A rule asks for the approval of the group {group}, which the person at this machine cannot give alone. Groups are asked only in a host with chats.',
    zh: '规则要求由审批组 {group} 批准，本机用户无法单独批准。只有带聊天功能的宿主才能向审批组发起审批。',
  },
  denied: { en: 'It was denied in the terminal.', zh: '已在终端中被拒绝。' },
  unanswered: { en: 'Nobody answered in time.', zh: '未在时限内得到答复。' },
  switchedOff: {
    en: 'It starts {host} with {how}, which can leave the gate out.',
    zh: '它以 {how} 启动 {host}，这可能绕过审批关卡。',
  },
  notInstalled: {
    en: 'It starts {host}, where the gate is not installed. "cloud-hitl install {name}" would cover it.',
    zh: '它会启动尚未安装审批关卡的 {host}。运行“cloud-hitl install {name}”即可覆盖。',
  },
  offInFile: { en: '{setting} in {file} switches the hook off.', zh: '{file} 中的 {setting} 关闭了钩子。' },
  offInVariable: { en: 'The variable {setting} switches the hook off.', zh: '环境变量 {setting} 关闭了钩子。' },
  removeIt: { en: 'Remove it, and start the host again.', zh: '请将其删除，然后重新启动宿主。' },
});
