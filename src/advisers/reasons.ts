import { defineReasons } from '../model/reason.ts';

/** Most of these are clauses, which say what went wrong with a request to any adviser. */
export const because = defineReasons('advisers', {
  noAnswer: { en: '{adviser} gave no usable answer: {cause}.', zh: '{adviser} 未给出可用的答复：{cause}。' },
  noAccess: { en: '{adviser} cannot be consulted: {cause}.', zh: '无法咨询 {adviser}：{cause}。' },
  noReason: { en: 'no reason was given', zh: '未说明原因' },
  timeout: { en: 'no reply within {seconds} s', zh: '{seconds} 秒内没有回复' },
  tooLarge: { en: 'the reply was too large', zh: '回复过大' },
  connection: { en: 'the connection failed ({code})', zh: '连接失败（{code}）' },
  request: { en: 'the request failed', zh: '请求失败' },
  notJson: { en: 'the reply was not JSON', zh: '回复不是 JSON' },
  notObject: { en: 'the reply was not a JSON object', zh: '回复不是 JSON 对象' },
  missing: { en: 'the reply held no usable {field}', zh: '回复中没有可用的 {field}' },
  refused: { en: 'access was refused ({status})', zh: '访问被拒绝（{status}）' },
  unset: { en: '{key} has no value here, because {name} is not set', zh: '未设置 {name}，因此 {key} 在此处没有值' },
  unresolved: {
    en: '{key} has no value here, because the host has not resolved its secret reference',
    zh: '宿主未解析其密钥引用，因此 {key} 在此处没有值',
  },
});
