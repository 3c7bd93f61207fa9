// What the Raycaster ignores, against what WebGL draws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { awaitGlobal, serve, withPage } from './browser.js';

test('From a plain script tag', async (t) => {
  await withPage(`${await serve(t, '.')}test/web/tag.html`, async (page) => {
    await t.test('both entry points load', async () => {
      assert.deepEqual(await awaitGlobal(page, 'first'), ['0.50', 3]);
    });

    for (const name of (await awaitGlobal(page, 'drawn')).names) {
      await t.test(`a pick is the object that is drawn, with ${name}`, async () => {
        for (const ratio of [1, 1.5]) {
          const compare = (all) => globalThis.drawn.compare(...all);
          const { drawn, differing } = await page.evaluate(compare, [name, ratio]);
          assert.ok(drawn > 400 && differing === 0, `${differing} differ, of ${drawn}`);
        }
      });
    }

    await t.test('an event falls where it shows, on a padded and scaled canvas', async () => {
      await page.evaluate(() => globalThis.drawn.listenOnStyledCanvas());
      const clicks = [
        [110, 68, '0.5 -0.5 0.0'],
        [309, 117, '199.5 -98.5 0.0'],
        [109, 68, undefined],
      ];
      for (const [x, y, place] of clicks) {
        await page.mouse.click(x, y);
        assert.equal(
          (await page.evaluate(() => globalThis.clicked))?.replace('-0.0', '0.0'),
          place,
        );
      }
    });
  });
});
