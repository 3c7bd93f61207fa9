// Opens pages from localhost in headless Chromium.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, 'chromium'))
    .find(existsSync);
assert.ok(executablePath, 'chromium is not on the PATH, and CHROMIUM is not set');
const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
const browser = await chromium.launch({ executablePath, args });
after(() => browser.close());

export const QUIET = { configFile: false, logLevel: 'error' };
export const LOCAL = { host: '127.0.0.1', port: 0 };

/** The address at which a folder's files are served as they are, until the test ends. */
export async function serve(test, folder) {
  const options = { appType: 'mpa', build: { outDir: folder }, preview: LOCAL };
  const server = await preview({ ...QUIET, ...options });
  test.after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** An error in the page or on its console fails the test. */
export async function withPage(url, use) {
  const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/** A global variable of the page, once it is set. */
export async function awaitGlobal(page, name) {
  return (await page.waitForFunction((it) => globalThis[it], name)).jsonValue();
}
