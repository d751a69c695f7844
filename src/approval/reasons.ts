import { defineReasons } from '../model/reason.ts';

export const because = defineReasons('approval', {
  denied: { en: 'It was denied by {who}.', zh: '已被 {who} 拒绝。' },
  timedOut: { en: 'Nobody answered within {seconds} s.', zh: '{seconds} 秒内无人答复。' },
  tooFew: {
    en: 'Not everyone who had to approve did so within {seconds} s.',
    zh: '{seconds} 秒内未获得所需的全部批准。',
  },
  unused: {
    en: 'It was approved, but the agent did not repeat the call in time.',
    zh: '已获批准，但智能体未及时重新发起调用。',
  },
  withdrawn: { en: 'The host withdrew its approval card.', zh: '宿主已撤回审批卡片。' },
  stopped: { en: 'The run was stopped.', zh: '本次运行已被停止。' },
  restarted: {
    en: "No request outlives a restart, or a change of the gate's settings.",
    zh: '重启或修改审批设置后，未完成的请求一律作废。',
  },
  unasked: { en: 'Nobody could be asked: {cause}', zh: '无法发出审批请求：{cause}' },
  unrecorded: { en: 'The approval could not be recorded: {cause}', zh: '无法记录此次批准：{cause}' },
});
