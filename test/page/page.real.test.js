import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { verbatim } from '../../src/model/reason.ts';
import { copyReleasedStore, createStore, reads, setClock } from '../audit/helpers/store.js';
import { launchBrowser } from '../helpers/browser.js';
import { createFolder } from '../helpers/folder.js';
import { until } from '../helpers/until.js';
import { startSite } from './helpers/site.js';

const REQUEST_ID = '473469C7-AA6F-4DC5-B3DB-A3DC0DE3C83E';
const LI = { person: 'feishu:ou_li' };
const STOPS = Array.from({ length: 11 }, (_, index) => `aliyun ecs StopInstance --InstanceId i-batch${index}`);

let browser;
let site;

// A few hundred calls, of which the ones that matter are far from the first page.
beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), startSite(createFolder())]);
  await site.run('aliyun ecs DeleteInstance --InstanceId i-sought --region cn-shanghai', {
    requester: 'feishu:ou_wang',
    answer: LI,
    result: { status: 'completed', exitCode: 0, durationMs: 900, output: `{"RequestId":"${REQUEST_ID}"}` },
  });
  await site.run('aliyun ecs DeleteDisk --DiskId d-shared', { answer: { sharedSignIn: 'control-ui' } });
  await site.run('aliyun ecs DeleteDisk --DiskId d-failed', {
    answer: LI,
    result: { status: 'completed', exitCode: 1 },
  });
  await site.run('aliyun ecs DeleteDisk --DiskId d-never', { answer: LI, result: { status: 'blocked' } });
  await site.run([...STOPS, 'aliyun vpc DeleteVpc --VpcId vpc-done'].join('; '), { answer: LI });
  for (let index = 0; index < 230; index++) {
    await (index % 10 === 0
      ? site.run(`aliyun ecs DeleteSnapshot --SnapshotId s-${index}`, { answer: { ...LI, isYes: false } })
      : site.run('aliyun ecs DescribeInstances'));
  }
});

afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
});

test('a search for an instance finds its deletion, with its scope, people and request id', async () => {
  const { tab, search } = await open(site);
  const row = await search('i-sought');
  await tab.locator('.call summary').click();

  expect(row).toMatch(/DeleteInstance Destructive i-sought profile default, region cn-shanghai Approved Succeeded/);
  expect(row).toContain('approved by feishu:ou_li asked by feishu:ou_wang');
  expect(await read(tab.locator('.call dl'))).toContain(`Request id ${REQUEST_ID}`);
});

test.each(['ou_wang', 'cn-shanghai', 'delete-instance', REQUEST_ID])(
  'a search for %s finds that deletion',
  async (text) => {
    expect(await (await open(site)).search(text)).toContain('i-sought');
  },
);

test('a search shows the operation that it found among many', async () => {
  expect(await (await open(site)).search('i-batch7')).toMatch(/DeleteVpc .* StopInstance Change i-batch7 .* \+10 more/);
});

test('a shared sign-in is not shown as a person', async () => {
  expect(await (await open(site)).search('d-shared')).toContain('approved by a shared sign-in (control-ui)');
});

test('23 denied requests are 23, by the filter and by the chart', async () => {
  const { tab } = await open(site);
  await tab.getByLabel('Outcome').selectOption('denied');
  await tab.getByText('23 calls').waitFor();
  expect(await tab.locator('.badge').allInnerTexts()).toEqual(Array(23).fill('Denied by a person'));
  await tab.locator('.call summary').first().click();
  expect(await read(tab.locator('.call dl').first())).toContain('Approval denied by feishu:ou_li through host Agent');

  await tab.getByRole('link', { name: 'Clear' }).click();
  await tab.getByRole('link', { name: 'Older' }).waitFor();
  await tab.getByRole('link', { name: '23 Denied by a person' }).click();
  await tab.getByText('23 calls').waitFor();
});

test('a command that failed, one that never ran and a slow one each say so', async () => {
  const { search } = await open(site);
  expect(await search('d-failed')).toContain('Approved Failed');
  expect(await search('d-never')).toContain('Approved Never ran');

  const slow = await site.run('aliyun ecs DeleteDisk --DiskId d-slow', { answer: LI, result: { status: 'running' } });
  expect(await search('d-slow')).toContain('Approved Running');
  site.finish(slow, { status: 'completed', exitCode: 0, durationMs: 95_000 });
  expect(await search('disk d-slow')).toContain('Approved Succeeded');
});

test('a waiting request shows all its operations, each with its own reason, and how to answer', async () => {
  const own = await startOwnSite({
    approvers: { oncall: { people: ['feishu:ou_li', 'feishu:ou_zhao'], chat: { channel: 'feishu', to: 'chat:oc_1' } } },
    rules: [{ match: 'aliyun vpc Delete*', decision: 'ask', approvers: 'oncall', approvals: 2 }],
  });
  await own.run([...STOPS, 'aliyun vpc DeleteVpc --VpcId vpc-last'].join('; '), { requester: 'feishu:ou_wang' });
  own.reply('feishu:ou_li');
  const { tab } = await open(own);
  const operations = (await tab.locator('#waiting .operations li:visible').allInnerTexts()).map(squeeze);

  expect(operations).toHaveLength(12);
  expect(operations[0]).toMatch(/^aliyun vpc DeleteVpc Destructive vpc-last .*"delete"/);
  expect(operations[1]).toMatch(/^aliyun ecs StopInstance Change i-batch0 .*"stop"/);
  const answer = await read(tab.locator('#waiting .answer'));
  expect(answer).toContain(`approve ${own.room.listWaiting()[0].code}`);
  expect(answer).toMatch(/oncall.*So far approved by feishu:ou_li.*Asked by feishu:ou_wang/);
});

test("an adviser's link is copied, since the frame may not open it", async () => {
  const own = await startOwnSite();
  await own.run('aliyun vpc DeleteVpc --VpcId vpc-1');
  const link = `${own.url}/confirm?id=1`;
  const [request] = own.room.listWaiting();
  own.room.listWaiting = () => [{ ...request, waitingFor: [{ via: 'adviser', how: verbatim('Open this.'), link }] }];
  const { page, tab } = await open(own);
  await tab.getByRole('link', { name: link }).click();
  await tab.locator('.copied').waitFor();
  await tab.getByRole('textbox', { name: 'Search' }).click();
  await page.keyboard.press('ControlOrMeta+V');

  expect(await tab.getByRole('textbox', { name: 'Search' }).inputValue()).toBe(link);
});

test('a call that was approved after parking is one row', async () => {
  const command = 'aliyun ecs DeleteInstance --InstanceId i-parked';
  await site.run(command);
  await site.run(command);
  site.cards.at(-1).answer(LI);
  await until(() => site.woken.length > 0);
  await site.run(command);
  const { tab, search } = await open(site);

  expect(await search('i-parked')).toContain('Approved Succeeded approved by feishu:ou_li');
  expect(await tab.locator('.call').count()).toBe(1);
});

test.each([
  ['the settings', { language: 'zh' }, 'en-US'],
  ['the browser', {}, 'zh-CN'],
])('all is in Chinese when asked for in %s', async (_, settings, locale) => {
  const own = await startOwnSite(settings);
  await own.run('aliyun ecs DeleteInstance --InstanceId i-1 --Force true', { answer: LI });
  await own.run('aliyun ecs DeleteInstance --InstanceId i-2', { answer: { ...LI, isYes: false } });
  await own.run('aliyun ecs DeleteInstance --InstanceId i-3');
  const { tab } = await open(own, { locale });
  await tab.locator('.call').evaluateAll((rows) => rows.forEach((row) => (row.open = true)));
  const text = await read(tab.locator('main'));

  expect(text).toMatch(/等待审批.*人工拒绝.*已批准 执行成功/);
  // Names, commands and rules stay as they are, so English shows as a sentence's small words.
  expect(text.match(/\b(?:the|a|is|it|by|of|to|in|or|and|for)\b.{0,40}/gi)).toBeNull();
});

test("times are in the reader's zone", async () => {
  const store = createStore();
  setClock('2027-01-01T20:00:00Z');
  store.append(reads(1));
  const { tab } = await open(await startOwnSite({}, store), { timezoneId: 'Asia/Shanghai' });

  expect(await tab.locator('time').innerText()).toBe('2027-01-02 04:00:00');
});

test("a frame asks for the reader's zone only once it is shown, since Chromium may otherwise leave it blank", async () => {
  const { page, tab } = await open(site, { timezoneId: 'Asia/Tokyo' });
  await page.context().clearCookies();
  const frame = page.locator('iframe');
  await frame.evaluate(async (shown) => {
    const hidden = shown.cloneNode();
    hidden.style.display = 'none';
    shown.replaceWith(hidden);
    await new Promise((resolve) => hidden.addEventListener('load', resolve));
  });
  expect(await tab.locator('header').textContent()).not.toContain('Asia/Tokyo');

  await frame.evaluate((hidden) => (hidden.style.display = ''));
  await tab.getByText('Asia/Tokyo').waitFor();
});

test('a refresh keeps the place and what is open, though a new request moves everything down', async () => {
  const { page, tab, search } = await open(site);
  await search('DeleteSnapshot');
  const row = tab.locator('.call', { hasText: 's-210' });
  await row.locator('summary').click();
  await tab.locator('form').evaluate((form) => form.scrollIntoView());
  const { y } = await row.boundingBox();
  await site.run('aliyun ecs DeleteSnapshot --SnapshotId s-new');
  await page.clock.runFor(16_000);
  await tab.getByText('24 calls').waitFor();

  expect(Math.abs((await row.boundingBox()).y - y)).toBeLessThan(2);
  expect(await row.getAttribute('open')).toBe('');
});

test.each([
  ['reading far down', (tab) => tab.locator('.call').last().scrollIntoViewIfNeeded()],
  ['typing', (tab) => tab.getByRole('textbox', { name: 'Search' }).fill('half a wo')],
])('no refresh interrupts %s', async (_, act) => {
  const { page, tab } = await open(site);
  await act(tab);
  // The page notes its place in the frame's name just before each load.
  const readName = () => page.frames()[1].evaluate(() => window.name);
  const before = await readName();
  await page.clock.runFor(60_000);

  expect(await readName()).toBe(before);
});

test("a reload of the host's page keeps the filters", async () => {
  const { page, tab, search } = await open(site);
  await search('i-sought');
  await page.goto('about:blank');
  await page.goto(site.url);

  expect(await tab.getByRole('textbox', { name: 'Search' }).inputValue()).toBe('i-sought');
  expect(await tab.locator('.call').count()).toBe(1);
});

test('observe mode is stated, and its calls say what would have happened', async () => {
  const own = await startOwnSite({ mode: 'observe' });
  await own.run('aliyun ecs DeleteInstance --InstanceId i-1');
  const { tab } = await open(own);

  expect(await tab.getByRole('status').innerText()).toContain('nothing is enforced');
  expect(await read(tab.locator('.call summary'))).toContain('Would have asked Succeeded');
});

test("the first release's store shows, and its outcomes look different from each other", async () => {
  const { tab, search } = await open(await startOwnSite({}, copyReleasedStore()));
  const colour = (text) =>
    tab
      .locator('.badge', { hasText: text })
      .first()
      .evaluate((badge) => getComputedStyle(badge).color);

  expect(await tab.locator('.call').count()).toBe(9);
  expect(new Set(await Promise.all(['Approved', 'Denied by a person', 'Expired'].map(colour))).size).toBe(3);
  expect(await search('i-several')).toContain('approved by a shared sign-in (openclaw-control-ui)');
  // That call waited 45 s, which its record counts in.
  await tab.locator('.call summary').click();
  expect(await read(tab.locator('.call dl'))).toContain('Succeeded, exit code 0, 400 ms');
});

test('nothing is wider than a phone', async () => {
  const own = await startOwnSite();
  await own.run(`aliyun oss rm oss://logs/${'x'.repeat(200)} --recursive --force`, { sessionKey: 'y'.repeat(200) });
  const { tab } = await open(own, { viewport: { width: 360, height: 740 } });
  await tab.locator('.call summary').click();

  expect(await tab.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);
});

async function startOwnSite(settings, store = createStore()) {
  const own = await startSite(store.directory, settings);
  onTestFinished(() => own.close());
  return own;
}

async function open({ url }, { timezoneId = 'Europe/Berlin', ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, timezoneId, ...options });
  onTestFinished(() => page.close());
  await page.clock.install();
  await page.goto(url);
  const tab = page.frameLocator('iframe');
  await tab.getByText(timezoneId).waitFor();
  await page.frames()[1].waitForLoadState();
  return {
    page,
    tab,
    /** Resolves with the text of the first row found. */
    async search(text) {
      await tab.locator('#field-search').fill(text);
      await page.keyboard.press('Enter');
      await tab.locator(`#field-search[value="${text}"]`).waitFor();
      await page.frames()[1].waitForLoadState();
      return read(tab.locator('.call summary').first());
    },
  };
}

async function read(locator) {
  return squeeze(await locator.innerText());
}

function squeeze(text) {
  return text.replaceAll(/\s+/g, ' ').trim();
}
