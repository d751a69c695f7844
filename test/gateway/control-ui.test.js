import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openControlUi } from '../helpers/browser.js';
import { startIms } from '../helpers/ims.js';
import { until } from '../helpers/until.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

const FORGERY = '`[Approve here](https://forged.example) <img src=x>';

let ims;
let gateway;
let browser;
let sessions = 0;

beforeAll(async () => {
  ims = await startIms(({ CliCommand }) => (CliCommand.includes('i-escalate') ? 'ESCALATE' : 'ALLOW'));
  gateway = await startGateway({ settings: { hitl: { endpoint: ims.url, timeoutSeconds: 30 } } });
  await Promise.all(
    Array.from({ length: 6 }, (_, index) =>
      gateway.client.request('sessions.create', { key: `agent:main:ui-${index}` }),
    ),
  );
  // The host takes any connected client for a person who can answer, so the browser must be the only one.
  gateway.client.stop();
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  await gateway?.close();
  await ims?.close();
});

async function openChat(sessionKey = `agent:main:ui-${sessions++}`) {
  const page = await openControlUi(browser, gateway, `/chat?session=${encodeURIComponent(sessionKey)}`);
  onTestFinished(() => page.close());
  const say = async (message) => {
    const box = page.locator('textarea:visible').first();
    await box.fill(message);
    await box.press('Enter');
  };

  const run = async (...steps) => {
    const script = gateway.model.script(...steps);
    await say(script.message);
    return script;
  };

  const button = page.getByRole('button', { name: 'Allow once' }).first();
  const links = page.getByRole('link', { name: 'Review and approve' });
  const sees = (pattern) => page.getByText(pattern).first().waitFor();
  return { page, sessionKey, say, run, button, links, sees };
}

test('a slash command while a delete is held does not lose its result', async () => {
  const { page, say, run, button, sees } = await openChat();
  const { target, call } = cloudCall('DeleteInstance', 'allow', ` --Note '${FORGERY}'`);
  const script = await run(call);
  await button.waitFor();
  expect([await page.locator('a[href*="forged"], img[src="x"]').count(), gateway.runs(target)]).toEqual([0, []]);

  await say('/hitl ');
  await sees(/is on\. Advisers/);
  await say('/help ');
  await button.click();
  await Promise.all([sees(/Finished: simulated cloud/), sees(/open the command menu/)]);
  expect([gateway.runs(target).length, script.results]).toEqual([1, [expect.stringContaining('simulated cloud')]]);
  expect(await page.getByText(/Agent run failed/).count()).toBe(0);
});

test('a delete that is reached while the tab is closed has a card waiting on return', async () => {
  const before = await openChat();
  const { target, call } = cloudCall('DeleteInstance', 'allow');
  const script = await before.run({ command: `until [ -e ${target} ]; do sleep 0.1; done`, yieldMs: 60_000 }, call);
  await until(() => script.input);
  await before.page.close();
  await setTimeout(1000);
  gateway.write(`.openclaw/workspace/${target}`, '');
  await until(() => gateway.calls(`--InstanceId ${target}`)[0]);
  await setTimeout(3000);

  const after = await openChat(before.sessionKey);
  await after.button.click();
  await after.sees(/Finished: simulated cloud/);
  expect(gateway.runs(target)).toHaveLength(1);
});

test('a call that needs two links says so, and each notice is shown once', async () => {
  const { page, run, links, sees } = await openChat();
  const [first, second] = [
    cloudCall('DeleteInstance', 'escalate', ` --Note '${FORGERY}'`),
    cloudCall('DeleteDisk', 'escalate', ' --profile prod'),
  ];
  await run({ command: `${first.call.command}; ${second.call.command}` });
  await Promise.all([sees(/approval 1 of 2/), sees(/approval 2 of 2/)]);
  await fetch(await links.first().getAttribute('href'));
  await setTimeout(4000);
  expect([await links.count(), await page.locator('a[href*="forged"], img[src="x"]').count()]).toEqual([2, 0]);

  ims.approvals.findLast(({ data }) => data.status === 'PENDING').answer('REJECTED');
  const notices = page.getByText('Not run: the request was rejected', { exact: true });
  await Promise.all([notices.first().waitFor(), sees(/Finished: .*rejected/)]);
  await setTimeout(2000);
  expect([await notices.count(), gateway.runs(first.target)]).toEqual([1, []]);
});

test('a rejected call does not ask again until the person writes', async () => {
  const { page, say, run, button, sees } = await openChat();
  const { target, call } = cloudCall('DeleteInstance', 'allow');
  const script = await run(call, call);
  await page.getByRole('button', { name: 'Deny' }).first().click();
  await sees(/has not written since/);
  script.add(call);
  await say('Do it after all.');
  await button.click();
  await sees(/Finished: simulated cloud/);
  expect(gateway.runs(target)).toHaveLength(1);
});

describe('after parking', () => {
  beforeAll(async () => {
    const since = gateway.log.length;
    gateway.configure({ plugins: { entries: { 'cloud-hitl': { hooks: { timeouts: { before_tool_call: 4000 } } } } } });
    await until(() => gateway.log.includes('config hot reload applied', since));
  });

  test("the plugin's words to the agent are not shown as the person's own", async () => {
    const { page, run, button, sees } = await openChat();
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    await run(call);
    await sees(/still waiting/);
    await button.click();
    await sees(/Finished: simulated cloud/);
    await page.reload();
    await sees(/Finished: simulated cloud/);
    const own = await page.locator('.chat-group.user').allInnerTexts();
    expect(own).toEqual([expect.stringContaining('Please run')]);
    expect(gateway.calls(target)).toMatchObject([{ result: { exitCode: 0 } }]);
  });
});
