import { truncateSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openControlUi } from '../helpers/browser.js';
import { startGateway } from './helpers/gateway.js';

const ROUTE = '/plugins/cloud-hitl/activity';
const HTML = '<img src=x onerror="window.ran=1"></pre><script>window.ran=1</script>';
const SECRET = 'Hunter2-planted';

let gateway;

// One read, one change that a person approved, and one deletion that is still waiting.
beforeAll(async () => {
  gateway = await startGateway();
  const reader = gateway.webchat();
  await reader.run({ command: 'aliyun ecs DescribeInstances' });
  await reader.sees(/Finished/);

  const changer = gateway.webchat();
  await changer.run({
    command: `aliyun ecs ModifyInstanceAttribute --InstanceId i-changed --Password ${SECRET} --Description '${HTML}'`,
  });
  await changer.answer('allow-once');
  await changer.sees(/Finished/);

  const deleter = gateway.webchat();
  await deleter.run({ command: `aliyun ecs DeleteInstance --InstanceId 'i-waiting${HTML}'` });
  await deleter.card();
});

afterAll(() => gateway?.close());

test("the page needs the gateway's token, and refuses to be posted to", async () => {
  const request = (token, method) =>
    fetch(gateway.url + ROUTE, { method, headers: token ? { authorization: `Bearer ${token}` } : {} });

  for (const response of [await request(), await request('wrong')]) {
    expect(response.status).toBe(401);
    expect(await response.text()).not.toContain('aliyun');
  }

  expect(await (await request(gateway.token)).text()).toContain('DeleteInstance');
  expect((await request(gateway.token, 'POST')).status).toBe(405);
});

test("the gateway's records are listed, verified and exported while it runs", async () => {
  const calls = await audit('list');
  expect(calls).toMatchObject([
    { verdict: { decision: 'ask' }, effects: ['destructive'], approvals: [] },
    { approvals: [{ outcome: 'approved' }], result: { status: 'completed', exitCode: 0 } },
    { verdict: { decision: 'allow' }, result: { status: 'completed' } },
  ]);
  expect(JSON.stringify(calls)).not.toContain(SECRET);

  await audit('export', 'bundle.jsonl');
  expect(await audit('verify', '--head', 'bundle.jsonl')).toMatchObject({ valid: true, count: 6 });
});

describe('in the Control UI', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test('the tab shows what is waiting and what happened, with HTML as text and no secret', async () => {
    const { tab } = await openTab();
    await tab.locator('summary', { hasText: 'ModifyInstanceAttribute' }).click();

    expect(await tab.locator('#waiting pre').innerText()).toContain(`i-waiting${HTML}`);
    expect(await tab.locator('details[open] pre').innerText()).toContain(HTML);
    expect(await tab.locator('details[open] summary').innerText()).toMatch(
      /Approved.*Succeeded.*approved by a shared sign-in/s,
    );
    expect(await tab.locator('.legend li').allInnerTexts()).toEqual(['1 Allowed', '1 Approved', '1 Waiting']);
    expect(await tab.locator('main img, main script').count()).toBe(0);
    expect(await tab.locator('body').evaluate(() => window.ran)).toBeUndefined();
    expect(await tab.locator('body').innerHTML()).not.toContain(SECRET);
  });

  test('the history is filtered and opened by keyboard alone', async () => {
    const { page, tab } = await openTab();
    await tab.getByRole('textbox', { name: 'Search' }).pressSequentially('describe-instances');
    await page.keyboard.press('Enter');
    await tab.getByRole('link', { name: 'Clear' }).press('Tab');
    await page.keyboard.press('Enter');

    expect(await tab.locator('.call').count()).toBe(1);
    expect(await tab.locator('details[open] pre').innerText()).toBe('aliyun ecs DescribeInstances');
  });

  test('a choice applies at once, and a bad filter says what is wrong', async () => {
    const { tab } = await openTab();
    await tab.getByLabel('Effect').selectOption('secret');
    await tab.getByText('No calls match.').waitFor();

    await tab.getByLabel('Since').fill('soon');
    await tab.getByRole('button', { name: 'Search' }).click();
    expect(await tab.getByRole('alert').innerText()).toContain('got "soon"');
  });

  test('a reload of the Control UI keeps the filters', async () => {
    const { page, tab } = await openTab();
    await tab.getByLabel('Outcome').selectOption('approved');
    await tab.getByText('1 call', { exact: true }).waitFor();
    await page.reload();

    expect(await tab.getByLabel('Outcome').inputValue()).toBe('approved');
  });

  test('the tab refreshes by itself', async () => {
    const { tab } = await openTab();
    const stamp = () => tab.locator('header').innerText();
    const first = await stamp();

    await expect.poll(stamp, { timeout: 60_000 }).not.toBe(first);
  });

  test("the tab follows the Control UI's theme", async () => {
    const { page, tab } = await openTab();
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      const chosen = () => tab.locator('html').evaluate((root) => root.style.colorScheme);
      await expect.poll(chosen, { timeout: 30_000 }).toBe(colorScheme);
    }
  });

  test('a browser that has not signed in is refused', async () => {
    const page = await browser.newPage();
    const response = await page.goto(gateway.url + ROUTE);

    expect(response.status()).toBe(401);
  });

  async function openTab() {
    const page = await openControlUi(browser, gateway, '/cloud-hitl', { timezoneId: 'Asia/Tokyo' });
    onTestFinished(() => page.close());
    const tab = page.frameLocator('iframe[title="Cloud HITL"]');
    await tab.getByText('Asia/Tokyo').waitFor();
    await tab.getByRole('navigation', { name: 'Pages' }).waitFor();
    return { page, tab };
  }
});

test('a store that is emptied under the gateway is reported, and recording goes on', async () => {
  const own = await startGateway();
  onTestFinished(() => own.close());
  const read = async (action) => {
    const chat = own.webchat();
    await chat.run({ command: `aliyun ecs ${action}` });
    await chat.sees(/Finished/);
  };

  await read('DescribeRegions');
  truncateSync(own.at('.openclaw/cloud-hitl/audit.sqlite'));
  await read('DescribeZones');

  const page = await fetch(own.url + ROUTE, { headers: { authorization: `Bearer ${own.token}` } });
  expect(await page.text()).toMatch(/Audit records were lost.*DescribeZones/s);
  expect(own.log).toContain('Audit records were lost');
});

async function audit(...words) {
  const { stdout } = await gateway.openclaw(['cloud-hitl', 'audit', ...words, '--json']);
  return JSON.parse(stdout);
}
