import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const chromiumPath = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
  .find((file) => existsSync(file));

/** A headless Chromium that can reach nothing but loopback. */
export function launchBrowser() {
  if (!chromiumPath) {
    throw new Error(`Expected one of ${NAMES.join(', ')} on PATH. Install Chromium to run the browser tests.`);
  }

  return chromium.launch({
    executablePath: chromiumPath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** Signs in to the gateway's Control UI in a fresh profile. `options` are Playwright's, such as `colorScheme`. */
export async function openControlUi(browser, { url, token }, route = '/', options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(60_000);
  await page.goto(`${url}${route}#token=${token}`);
  return page;
}
