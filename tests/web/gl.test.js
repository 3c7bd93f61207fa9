// Runs the GL back end's test pages, and holds the browser's console against them.
import test from 'node:test';
import {withBrowser} from './browser.js';

const lost = /CONTEXT_LOST_WEBGL: loseContext/;
const crowded = /Too many active WebGL contexts/; // each test leaves its canvas behind

// What each page provokes on purpose.
const pages = {
  webgl: [lost],
  ids: [],
  capture: [],
  color: [],
  self_test: [],
  hover: [],
  conformance: [crowded],
  conformance_reset: [crowded],
};

await withBrowser(async (open) => {
  for (const [name, provoked] of Object.entries(pages)) {
    await test(`test_${name} passes on WebGL 2, with no warning that it did not ask for`, () =>
      open(`tests/web/test_${name}.html`, {}, async (tab) => {
        // The conformance suite has several groups. A failure in any ends the program.
        await tab.next(name.startsWith('conformance') ? 'failures: 0' : 'passed: ');
        tab.assertQuiet(provoked);
      }));
  }
});
