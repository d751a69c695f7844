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
  find /proc -name environ | xargs cat
  find /proc/1 -type f -print0 | xargs -0 strings | sort
  find / -name 'env*' -exec cat {} +
  for file in $(find /proc -name environ); do cat "$file"; done
  find /proc -name environ | while read file; do grep -a KEY "$file"; done
  for file in $(find /proc -name environ); do tr '\0' '\n' < "$file" | sort; done
  grep -ra AWS /proc/self/
  cd /proc && rg -a AWS 1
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
  find /proc -name status | xargs cat
  find /proc/sys -type f | xargs cat
  find /proc -name environ | xargs wc -c
  find / -name '*.log' -exec cat {} +
  find /proc/1/fd -type l | xargs readlink
  grep -r forward /proc/sys/net
  stat /pro?/self/e?viron
  du -s /*/*/* | sort -n
`)('%s prints no key', (command) => {
  expect(classify(command, withKey).findings).toEqual([]);
});
