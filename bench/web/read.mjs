// read.mjs [--json] [--all] [--no-header]: prints the row read-web, and with --all its variants.
// Run it in build/web, once the target bench_read is built.
import assert from 'node:assert/strict';
import {withBrowser} from '../../tests/web/browser.js';

const has = (flag) => process.argv.includes(flag);
const widths = [-26, 12, 12, -7, 9, 7, 6];

function printColumns(...cells) {
  const pad = (cell, i) => `${cell}`[widths[i] < 0 ? 'padEnd' : 'padStart'](Math.abs(widths[i]));
  console.log(cells.map(pad).join(' ').trimEnd());
}

function printRow(line) {
  const [, name, ...numbers] = line.split(' ');
  const [ours, peer] = numbers.map(Number);
  const ratio = Number((peer / ours).toPrecision(4));
  const target = name === 'read-web' ? 10 : 0;
  if (!target && !has('--all')) return;
  if (has('--json')) console.log(JSON.stringify({name, ours, peer, unit: 'ms', ratio, target}));
  else printColumns(name, ours, peer, 'ms', ratio, target || '', ratio < target ? 'short' : '');
}

await withBrowser((open) => open('tests/web/bench_read.html', {}, async (tab) => {
  assert.equal(await tab.next('done: '), 'done: ok');
  if (!has('--json') && !has('--no-header')) {
    printColumns('name', 'ours', 'peer', 'unit', 'ratio', 'target');
  }
  tab.lines.filter((line) => line.startsWith('row: ')).forEach(printRow);
}));
