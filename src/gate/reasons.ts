import { defineReasons } from '../model/reason.ts';

export const because = defineReasons('gate', {
  granted: {
    en: 'A person allowed this operation for the rest of the chat session.',
    zh: '已有人允许在本会话中始终执行此操作。',
  },
  observed: { en: 'Only self-protection is enforced in observe mode.', zh: '观察模式下仅执行自我保护。' },
  approved: { en: 'A person approved this call while it was parked.', zh: '此调用在挂起期间已获批准。' },
  unattended: {
    en: "It needs a person's approval, and nobody can answer in this run.",
    zh: '需要人工审批，但本次运行中无人可以答复。',
  },
  beyondHost: {
    en: "It needs an approval that the host's own prompt cannot give.",
    zh: '所需的审批无法通过宿主自带的确认完成。',
  },
  tooSmall: {
    en: 'It needs {approvals} of the group {group}, which has only {count} besides whoever asked.',
    zh: '需要审批组 {group} 中的 {approvals} 人批准，但除申请人外该组只有 {count} 人。',
  },
  refusedBefore: {
    en: 'This same call was rejected, and the person has not written since.',
    zh: '同一调用已被拒绝，且用户此后未再发言。',
  },
  changed: {
    en: 'A file or profile that the call relies on changed after the person was asked.',
    zh: '发出审批请求后，此调用依赖的文件或配置发生了变化。',
  },
  spent: { en: 'An identical call has used the approval.', zh: '该批准已被一个相同的调用使用。' },
  runWentOn: { en: 'Nobody answered before the run had to go on.', zh: '在运行必须继续之前无人答复。' },
  jobEnded: { en: 'The run that asked has ended.', zh: '发起请求的运行已结束。' },
  sessionEnded: { en: 'The chat session ended.', zh: '会话已结束。' },
  rewritten: {
    en: 'Another plugin changed this call after the gate had checked it, and it ran unchecked.',
    zh: '另一个插件在检查之后修改了此调用，它未经检查就已执行。',
  },
  askCard: { en: 'Answer the approval card.', zh: '请在审批卡片上作答。' },
  askPerson: {
    en: 'Answer the approval card, or send {line} in the chat.',
    zh: '请在审批卡片上作答，或在聊天中发送 {line}。',
  },
  askGroup: {
    en: 'Needs {count} more of the group {group}, who send {line} in {chat}.',
    zh: '还需要审批组 {group} 中的 {count} 人在 {chat} 发送 {line}。',
  },
  askLink: { en: "Open {adviser}'s approval link.", zh: '请打开{adviser}的审批链接。' },
  either: { en: '{en}', zh: '{zh}' },
});
