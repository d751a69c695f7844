import { expect, test } from 'vitest';
import { classify, shownText } from '../helpers/classify.js';

test('secrets that are exported between calls are masked, and so are their copies', () => {
  const steps = Array.from(
    { length: 20 },
    (_, index) => `export TOKEN_${index}='(hush+${index})'\naliyun ecs StopInstance --Note 'a(hush+${index})b'`,
  );
  const shown = shownText(classify(steps.join('\n')));
  expect(shown).toContain('--Note aREDACTEDb');
  expect(shown).not.toContain('hush');
});
