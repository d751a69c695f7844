import { defineReasons } from '../../model/reason.ts';

export const because = defineReasons('alibaba', {
  title: { en: 'Alibaba Cloud', zh: '阿里云' },
  allows: { en: 'Alibaba Cloud allows it.', zh: '阿里云允许此调用。' },
  denies: { en: 'Alibaba Cloud denies it: {grounds}', zh: '阿里云拒绝了此调用：{grounds}' },
  escalates: { en: 'Alibaba Cloud wants approval: {grounds}', zh: '阿里云要求审批：{grounds}' },
  risk: { en: '{level} risk: {grounds}', zh: '风险等级 {level}：{grounds}' },
  noGrounds: { en: 'no reason was given.', zh: '未说明原因。' },
  badLink: {
    en: 'Alibaba Cloud wants approval, but its {field} is missing or is not an https address.',
    zh: '阿里云要求审批，但其 {field} 缺失或不是 https 地址。',
  },
  rejected: { en: 'It was rejected on the approval page.', zh: '已在审批页面被拒绝。' },
  pageFailed: { en: 'The approval page reported a failure.', zh: '审批页面报告了失败。' },
  expired: { en: 'The approval link expired.', zh: '审批链接已过期。' },
  cancelled: { en: 'It was cancelled on the approval page.', zh: '已在审批页面被取消。' },
  stopped: { en: 'The wait was stopped.', zh: '等待已停止。' },
  badToken: { en: 'Alibaba Cloud did not accept the approval token.', zh: '阿里云未接受该审批令牌。' },
  spent: { en: 'That approval has already been used for another call.', zh: '该审批已被另一个调用使用。' },
  otherSigner: {
    en: 'The call is no longer signed by the identity that was approved.',
    zh: '此调用的签名身份已不是送审时的身份。',
  },
  fix: {
    en: 'Check the network and that this identity may call ims:CheckHitlRule, or set hitl.mode to "off".',
    zh: '请检查网络，并确认此身份有权调用 ims:CheckHitlRule；或将 hitl.mode 设为 "off"。',
  },
  probed: { en: 'It answers {decision} to a harmless read.', zh: '它对一个无害的只读调用回答 {decision}。' },
  noCredentials: { en: 'no aliyun credentials are configured', zh: '未配置 aliyun 凭证' },
  tooLong: {
    en: 'the command is longer than the {limit} characters that can be sent',
    zh: '命令超过了可发送的 {limit} 个字符',
  },
  noDecision: {
    en: 'expected ALLOW, ESCALATE or DENY, but the reply held none of them',
    zh: '应为 ALLOW、ESCALATE 或 DENY，但回复中均未出现',
  },
  status: { en: 'expected HTTP 200, but got {status}', zh: '应为 HTTP 200，实际为 {status}' },
  errorCode: { en: 'it answered {code}', zh: '它返回了 {code}' },
  error: { en: 'it answered an error', zh: '它返回了错误' },
  needsCli: {
    en: 'hitl.transport is "api", but only the aliyun CLI can sign for the profile {profile}',
    zh: 'hitl.transport 为 "api"，但只有 aliyun CLI 能为配置 {profile} 签名',
  },
  noCli: { en: "aliyun is not on the gate's PATH", zh: '审批程序的 PATH 中没有 aliyun' },
  noJson: {
    en: 'expected JSON from aliyun, but it gave none (exit code {exitCode}). A BearerToken profile, or a safety policy that confirms every call, has this effect',
    zh: 'aliyun 应输出 JSON，但没有输出（退出码 {exitCode}）。BearerToken 配置，或要求逐条确认的安全策略，都会导致这种情况',
  },
});
