import { expect, test } from 'vitest';
import { classify, effectOf, lines } from '../../../helpers/classify.js';

const withKey = { inheritedEnv: { AWS_SECRET_ACCESS_KEY: 'made-up-secret-value' } };

test.each(lines`
  cat /pro?/self/e?viron
  cat /*/self/environ
  cat /*/*/e*
  strings /[p]roc/1/task/*/*
  cat /proc/**/environ
  cat /tmp/../p*c/self/e*
  find /proc/self/environ -exec cat {} +
  ls /proc/*/environ | xargs cat
  cd / && cat p*/self/e*
  cd /pro? && cat self/e*
  tr '\0' '\n' < /pro?/self/e?viron
`)("%s may print a process's environment", (command) => {
  expect(effectOf(command, withKey)).toBe('secret');
  expect(classify(command).findings).toEqual([]);
});

test.each(lines`
  cat /pro?/self/status
  cat /opt/*/environ
  cat src/*/* /var/log/*/*
  cat /$APP/logs/*
  stat /pro?/self/e?viron
  du -s /*/*/* | sort -n
`)('%s prints no key', (command) => {
  expect(classify(command, withKey).findings).toEqual([]);
});
