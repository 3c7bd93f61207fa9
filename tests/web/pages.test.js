// usage: node pages.test.js [chromium|firefox]
// The index, and what a demo's page does around its program.
import assert from 'node:assert/strict';
import {stat} from 'node:fs/promises';
import test from 'node:test';
import {withBrowser} from './browser.js';
import {User, browserName, sizes} from './user.js';

const follow = (page, link) => Promise.all([page.waitForNavigation(), page.click(link)]);

function waitForStatus(page, words) {
  return page.waitForFunction((wanted) => {
    const status = document.getElementById('status');
    return !status.hidden && status.innerText.includes(wanted);
  }, {}, words);
}

await withBrowser(async (open) => {
  for (const size of ['desktop', 'phone']) {
    await test(`on a ${size} the index says what Underpick is, and shows each demo`, () =>
      open('bin/', {viewport: sizes[size]}, async (tab) => {
        const {page} = tab;
        assert.match(await page.$eval('header', (it) => it.innerText), /^Underpick\s+A C library/);
        const widths = await page.$$eval('main a',
            (links) => links.map((link) => link.querySelector('img').naturalWidth));
        assert.ok(widths.length >= 2 && widths.every(Boolean), 'a picture is missing');
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        await new User(tab, false, `index-${browserName}`).photograph(size);
        tab.assertQuiet();
      }));
  }

  for (const demo of ['planet', 'village']) {
    await test(`the index leads to the ${demo}, and that leads back`, () =>
      open('bin/', {viewport: sizes.phone}, async ({page}) => {
        await follow(page, `a[href="${demo}.html"]`);
        await page.waitForSelector('#status', {hidden: true});
        await follow(page, '#back a');
        assert.equal(await page.title(), 'Underpick');
      }));

    await test(`the ${demo} downloads one script and one program, of under 500 KB with its fonts`, () =>
      open(`bin/${demo}.html`, {viewport: sizes.phone}, async (tab) => {
        await tab.next('ready:');
        const files = await tab.page.evaluate(() => performance.getEntriesByType('resource')
            .filter(({name}) => name.startsWith('http')).map(({name}) => name.split('/').pop()));
        assert.deepEqual(files.sort(), [`${demo}.js`, `${demo}.wasm`]);
        assert.ok((await stat(`bin/${demo}.wasm`)).size < 500_000);
      }));
  }

  for (const file of ['village.js', 'village.wasm']) {
    await test(`if ${file} cannot be downloaded the page says to reload, and that mends it`, () =>
      open('bin/village.html', {viewport: sizes.phone, withheld: [file]}, async (tab) => {
        await waitForStatus(tab.page, 'could not be loaded. Check the connection, and reload');
        await new User(tab, false, `failure-${browserName}`).photograph('phone');
        tab.withheld.clear();
        await follow(tab.page, '#status a');
        await tab.page.waitForSelector('#status', {hidden: true});
      }));
  }

  await test('a browser without WebGL 2 is told so', () =>
    open('bin/', {viewport: sizes.phone}, async ({page}) => {
      await page.evaluateOnNewDocument(() => {
        HTMLCanvasElement.prototype.getContext = () => null;
      });
      await follow(page, 'a[href="village.html"]');
      await waitForStatus(page, 'this browser has no WebGL 2');
    }));
}, browserName);
