import { existsSync, lstatSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import * as fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { createMachine } from '../hook/helpers.js';

const file = '.claude/settings.json';
const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] };
const pretty = (values, indent = 2) => `${JSON.stringify(values, undefined, indent)}\n`;

test.each([
  ['claude', file, 'PreToolUse'],
  ['codex', '.codex/hooks.json', 'PreToolUse'],
  ['gemini', '.gemini/settings.json', 'BeforeTool'],
  ['qwen', '.qwen/settings.json', 'PreToolUse'],
])('%s gets a hook in a new %s that fails closed', async (host, name, event) => {
  const { run, at } = createMachine();
  expect(await run(['install', host])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(at(name)) });
  expect(JSON.parse(readFileSync(at(name), 'utf8')).hooks[event]).toMatchObject([
    { hooks: [{ command: expect.stringMatching(new RegExp(`hook ${host} \\|\\| .*exit 2`)) }] },
  ]);
});

test.each([
  ['other hooks', pretty({ model: '密', hooks: { PreToolUse: [theirs], Stop: [theirs] } })],
  ['tabs', pretty({ env: { A: '1' } }, '\t')],
  ['a BOM and CRLF', `\uFEFF${pretty({ env: { A: '1' } }, 4).replaceAll('\n', '\r\n')}`],
  ['comments', '// Mine.\n{\n  /* Why. */\n  "model": "a", // This one.\n  "big": 12345678901234567890\n}\n'],
  ['a comment at the end', '{\n  "model": "a" // This one.\n}\n'],
  ['a list on one line', '{\n  "allow": ["a", "b"]\n}\n'],
])('settings with %s are the same after install, install and uninstall', async (_, text) => {
  const { run, at } = createMachine({ files: { [file]: text } });
  const read = () => readFileSync(at(file), 'utf8');
  await run(['install', 'claude']);
  const installed = read();
  expect(parse(installed.replace('\uFEFF', '')).hooks.PreToolUse.at(-1).hooks[0].onFailure).toBe('block');
  expect(installed).toMatch(/^(\t{6}| {12}| {24})"type": "command"/m);
  expect(/(?<!\r)\n/.test(installed)).toBe(!text.includes('\r'));
  expect([(await run(['install', 'claude'])).stdout, read()]).toEqual([expect.stringContaining('already'), installed]);
  await run(['uninstall', 'claude']);
  expect(read()).toBe(text);
});

test('whatever the layout and comments, uninstall takes out the hook and nothing else', async () => {
  const ours = JSON.stringify({ hooks: [{ type: 'command', command: 'cloud-hitl hook claude' }] });
  const gap = fc.constantFrom('', ' ', '\n  ', ' /* kept */ ', ' // kept\n');
  const item = fc.tuple(gap, fc.constantFrom(ours, JSON.stringify(theirs)), gap).map((parts) => parts.join(''));
  const { run, at, write } = createMachine();
  const property = fc.asyncProperty(fc.array(item, { maxLength: 4 }), fc.boolean(), async (items, hasComma) => {
    const text = `{"hooks":{"PreToolUse":[${[...items, JSON.stringify(theirs)].toReversed().join()}${hasComma ? ',' : ''}]}}`;
    write(file, text);
    await run(['uninstall', 'claude']);
    const [errors, left] = [[], readFileSync(at(file), 'utf8')];
    const { hooks } = parse(left, errors, { allowTrailingComma: true });
    expect([errors, left.split('kept').length]).toEqual([[], text.split('kept').length]);
    expect(hooks.PreToolUse).toEqual(text.match(/"lint"/g).map(() => theirs));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("another copy's entry is replaced where it stands", async () => {
  const old = { hooks: [{ type: 'command', command: 'node /old/dist/cli.cjs hook claude' }, ...theirs.hooks] };
  const { run, at } = createMachine({ files: { [file]: { hooks: { PreToolUse: [old] } } } });
  const read = () => JSON.parse(readFileSync(at(file), 'utf8')).hooks.PreToolUse;
  await run(['install', 'claude']);
  expect(read()).toMatchObject([{ hooks: [{ command: expect.not.stringContaining('/old/') }, { command: 'lint' }] }]);
  await run(['uninstall', 'claude']);
  expect(read()).toEqual([{ hooks: theirs.hooks }]);
});

test.each([
  ['{"a": }', 'line 1'],
  ['[]', 'an object'],
  ['{"hooks": {"PostToolUse": "a"}}', 'hooks.PostToolUse'],
])('%s is refused and left as it is', async (text, cause) => {
  const { run, at } = createMachine({ files: { [file]: text } });
  expect(await run(['install', 'claude'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(cause) });
  expect(readFileSync(at(file), 'utf8')).toBe(text);
});

test('a link stays a link, and the file keeps its mode', async () => {
  const { run, at } = createMachine({ files: { [file]: '{}' } });
  renameSync(at(file), at('dotfile'));
  symlinkSync(at('dotfile'), at(file));
  await run(['install', 'claude']);
  expect([lstatSync(at(file)).isSymbolicLink(), statSync(at('dotfile')).mode & 0o777]).toEqual([true, 0o700]);
  expect(readFileSync(at('dotfile'), 'utf8')).toContain('hook claude');
});

test("the variables that move the host's and the gate's folders are followed", async () => {
  const { run, at } = createMachine();
  const { stdout } = await run(['install', 'codex'], { more: { CODEX_HOME: at('a'), CLOUD_HITL_HOME: at('b c') } });
  expect(stdout).toContain('trust');
  expect(readFileSync(at('a/hooks.json'), 'utf8')).toContain(`CLOUD_HITL_HOME='${at('b c')}' `);
});

test('uninstall makes no file, and an unknown host is named as a mistake', async () => {
  const { run, at } = createMachine();
  expect([(await run(['uninstall', 'qwen'])).exitCode, existsSync(at('.qwen'))]).toEqual([0, false]);
  expect(await run(['install', 'cursor'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('claude, codex'),
  });
});
