// Prints the row read-web. Run it in build/web, once the target bench_read is built.
import assert from 'node:assert/strict';
import {withBrowser} from '../../tests/web/browser.js';

await withBrowser((open) => open('tests/web/bench_read.html', {}, async (tab) => {
  const ending = await tab.next('done: ');
  console.log([...tab.lines, ...new Set(tab.complaints)].join('\n'));
  assert.equal(ending, 'done: ok');
}));
