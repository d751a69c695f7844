import { expect, test } from 'vitest';
import { inspect, testCalls } from '../../helpers/shell.js';

const files = { '.env': '# The tool\r\nCLI=aliyun\r\n\r\nexport PRODUCT=ecs\r\nOP=List\r\n', quoted: 'OP="Delete"\n' };

testCalls(
  'exporting the lines of a file',
  [
    "$(grep -v '^#' .env | xargs)",
    '$(grep -v "^#" .env | xargs -d \'\\n\')',
    "$(egrep -v '^#' .env | xargs)",
    "$(grep -vE '^#|^$' .env)",
    "$(cat .env | grep -v '#' | xargs)",
    "$(cat .env | sed 's/#.*//g' | xargs)",
    '$(cat .env 2>/dev/null | xargs)',
    '$(xargs < .env)',
    '$(cat .env)',
    '$(<.env)',
  ].map((lines) => [`id=i-1; export ${lines}; $CLI $PRODUCT $OP $id`, 'ecs List i-1', { files }]),
);

testCalls('what else may come of it', [
  ["source <(grep -v '^#' .env); $CLI $PRODUCT $OP", 'ecs List', { files }],
  ['eval "$(grep OP quoted)"; aliyun ecs $OP', 'ecs Delete', { files }],
  ['export $(xargs < quoted); aliyun ecs $OP', 'ecs Delete', { files }],
  ['OP=Stop; export $(grep PRODUCT .env); aliyun ecs "$OP"', ['ecs Stop', 'ecs List', 'ecs ?'], { files }],
  ['sed -i s/List/Delete/ .env; export $(cat .env); aliyun ecs "$OP"', 'ecs ?', { files }],
  ['echo OP=Delete > .env; export $(grep -v \'^#\' .env | xargs); aliyun ecs "$OP"', 'ecs ?', { files }],
]);

test('a program gets the variables, and the file counts as read', () => {
  const { invocations, scripts } = inspect("export $(grep -v '^#' .env | xargs); aliyun ecs List", { files });
  expect(invocations.at(-1).env.get('PRODUCT').value).toBe('ecs');
  expect(scripts).toMatchObject([{ path: expect.stringMatching(/\.env$/) }]);
});
