import { defineReasons } from '../../model/reason.ts';

export const because = defineReasons('simplaix', {
  asking: { en: 'Simplaix is asking a person to confirm {tool}.', zh: 'Simplaix 正在请人确认 {tool}。' },
  confirmed: { en: 'A person confirmed it in Simplaix.', zh: '已有人在 Simplaix 中确认。' },
  denied: {
    en: "Simplaix's policy denies {tool} (risk: {risk}): {grounds}",
    zh: 'Simplaix 的策略禁止 {tool}（风险：{risk}）：{grounds}',
  },
  rejected: { en: 'A person rejected it in Simplaix: {grounds}', zh: '已有人在 Simplaix 中拒绝：{grounds}' },
  timeout: { en: 'Nobody answered in Simplaix in time.', zh: 'Simplaix 中无人及时答复。' },
  withdrawn: { en: 'The request to Simplaix was withdrawn.', zh: '发给 Simplaix 的请求已撤回。' },
  tooMany: {
    en: 'Simplaix is asked about at most {limit} different operations at once. Split the command.',
    zh: '一次最多向 Simplaix 咨询 {limit} 种不同的操作，请拆分命令。',
  },
  decision: { en: 'the decision was {decision}', zh: '其决定为 {decision}' },
  fix: {
    en: 'Check simplaix.gatewayUrl and the agent runtime token, and that the agent is enabled there.',
    zh: '请检查 simplaix.gatewayUrl 和智能体运行时令牌，并确认该智能体已启用。',
  },
  probed: {
    en: 'The token is accepted, and the answer for {tool} is {answer}. A mistyped providerId gives no error, and Simplaix then allows everything.',
    zh: '令牌有效，对 {tool} 的答复是 {answer}。providerId 写错时不会报错，Simplaix 会放行一切。',
  },
});
