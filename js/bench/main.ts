// main [--json] [--all] [--no-header] [NAME...]: without names, the rows that have a target.
import { spawnSync } from 'node:child_process';
import { box, cloud } from './areas.js';
import { firstPick, instanced, meshBytes, ray, skinned } from './rays.js';
import type { Figures } from './rig.js';

const ROWS: Record<string, { run: () => Promise<Figures>; target: number }> = {
  'js-first-pick': { run: firstPick, target: 20 },
  'js-ray': { run: ray, target: 2 },
  'js-skinned': { run: skinned, target: 30 },
  'js-instanced': { run: instanced, target: 4 },
  'js-box': { run: () => box('selectObjects'), target: 1 },
  'js-cloud': { run: cloud, target: 1 },
  'js-box-hits': { run: () => box('select'), target: 0 },
  'js-mesh-bytes': { run: meshBytes, target: 0 },
};
const FLAGS = ['--json', '--all', '--no-header'];

const words = process.argv.slice(2);
const json = words.includes('--json');
const named = words.filter((word) => !FLAGS.includes(word));
const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

function printColumns(...cells: (string | number)[]): void {
  const widths = [-26, 12, 12, -7, 9, 7, 6];
  const padded = cells.map((cell, i) =>
    widths[i] < 0 ? String(cell).padEnd(-widths[i]) : String(cell).padStart(widths[i]),
  );
  console.log(padded.join(' ').trimEnd());
}

function printRow(name: string, { ours, peer, unit }: Figures): void {
  const { target } = ROWS[name];
  const ratio = peer / ours;
  if (json) {
    const row = { name, ours, peer, unit, ratio, target };
    console.log(
      JSON.stringify(row, (_, it: unknown) => (typeof it === 'number' ? rounded(it, 6) : it)),
    );
    return;
  }
  const verdict = [target || '', ratio < target ? 'short' : ''];
  printColumns(name, rounded(ours, 5), rounded(peer, 5), unit, rounded(ratio, 4), ...verdict);
}

const unknown = named.find((name) => !Object.hasOwn(ROWS, name));
if (unknown !== undefined) {
  console.error(
    `bench: '${unknown}' is not --json, --all or one of: ${Object.keys(ROWS).join(' ')}`,
  );
  process.exit(2);
}
if (!json && !words.includes('--no-header')) {
  printColumns('name', 'ours', 'peer', 'unit', 'ratio', 'target');
}
const chosen = Object.keys(ROWS).filter(
  (name) => words.includes('--all') || (named.length ? named.includes(name) : ROWS[name].target),
);
for (const name of chosen) {
  if (chosen.length === 1) {
    printRow(name, await ROWS[name].run());
    break;
  }
  // Each in a process of its own, so that none warms or fills the engine for the next.
  const own = [process.argv[1], name, json ? '--json' : '--no-header'];
  if (spawnSync(process.execPath, own, { stdio: 'inherit' }).status !== 0) {
    console.error(`bench: ${name} did not finish`);
    process.exitCode = 1;
  }
}
