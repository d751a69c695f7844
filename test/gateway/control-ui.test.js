import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchBrowser, openControlUi } from '../helpers/browser.js';
import { startIms } from '../helpers/ims.js';
import { until } from '../helpers/until.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

const FORGERY = '`[Approve here](https://forged.example) <img src=x>';

describe.runIf(chromiumPath)('a person in the Control UI', () => {
  let ims;
  let gateway;
  let browser;

  beforeAll(async () => {
    ims = await startIms(({ CliCommand }) => (CliCommand.includes('i-escalate') ? 'ESCALATE' : 'ALLOW'));
    gateway = await startGateway({ settings: { hitl: { endpoint: ims.url, timeoutSeconds: 30 } } });
    browser = await launchBrowser();
  });

  afterAll(async () => {
    await browser?.close();
    await gateway?.close();
    await ims?.close();
  });

  test.each([
    ['link', 'escalate', 'Review and approve'],
    ['button', 'allow', 'Allow once'],
  ])('approves with a %s, and sees no link that the command forged', async (role, kind, name) => {
    const chat = gateway.webchat();
    await chat.run({ command: 'true' });
    await chat.sees(/Finished/);
    const { target, call } = cloudCall('DeleteInstance', kind, ` --Note '${FORGERY}'`);
    const page = await openControlUi(browser, gateway, `/chat?session=${encodeURIComponent(chat.sessionKey)}`);
    await page.getByPlaceholder(/Message/).fill(gateway.model.script(call).message);
    await page.getByPlaceholder(/Message/).press('Enter');

    const approve = page.getByRole(role, { name }).first();
    await approve.waitFor();
    expect([await page.locator('a[href*="forged"], img[src="x"]').count(), gateway.runs(target)]).toEqual([0, []]);
    await approve.click();
    expect(await until(() => gateway.runs(target)[0])).toMatchObject({ mark: target });
    await page.close();
  });
});
