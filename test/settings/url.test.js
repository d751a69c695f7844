import { expect, test } from 'vitest';
import { isTrustedUrl } from '../../src/settings/url.ts';

test.each([
  ['https://a.example/x', true],
  ['http://localhost:1', true],
  ['http://127.0.0.2', true],
  ['http://[::1]:1/', true],
  ['http://a.example', false],
  ['http://127.0.0.1.a.example', false],
  ['http://localhost@a.example', false],
  ['https://aliyun.com@a.example', false],
  ['javascript:alert(1)', false],
  ['a.example', false],
])('%s is a trusted address: %s', (address, isTrusted) => {
  expect(isTrustedUrl(address)).toBe(isTrusted);
});
