import { expect, test } from 'vitest';
import { findRequestIds } from '../../../src/audit/record/request-ids.ts';

const UUID = '473469C7-AA6F-4DC5-B3DB-A3DC0DE3C83E';

test.each([
  [`{\n\t"RequestId": "${UUID}"\n}`, [UUID]],
  [`ERROR: SDK.ServerError\nErrorCode: Forbidden\nRequestId: ${UUID}\nMessage: no`, [UUID]],
  [`<RequestId>${UUID}</RequestId>`, [UUID]],
  [`status code: 403, request id: ${UUID.toLowerCase()}, host id: x`, [UUID.toLowerCase()]],
  ['X-Oss-Request-Id: 5C3D9175B6FC201293AD4890', ['5C3D9175B6FC201293AD4890']],
  ['RequestID: 4442587FB7D0A2F9, HostID: x', ['4442587FB7D0A2F9']],
  [`{"requestId":"${UUID}"}{"request_id":"${UUID}"}`, [UUID]],
  ['RequestId: correct-horse-battery-staple', undefined],
  [`RequestId: ${UUID}0`, undefined],
  [`InstanceId: ${UUID}`, undefined],
])('%j names %j, bare or inside a tool result', (text, expected) => {
  expect(findRequestIds(JSON.stringify(text))).toEqual(expected);
  expect(findRequestIds(JSON.stringify({ content: [{ text: JSON.stringify({ stdout: text }) }] }))).toEqual(expected);
});

test('a long loop gives only its first ids', () => {
  const text = Array.from({ length: 500 }, (_, index) => `RequestId: ${UUID.slice(0, -4)}${1000 + index}`).join('\n');
  expect(findRequestIds(text)).toHaveLength(20);
});
