// Compiles the library, writes src/generated/, and bundles the package into dist/.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gzipAsync } from '@gfx/zopfli';
import { build } from 'esbuild';
import { describeHeaders } from './headers.js';

const folder = '../build/js/wasm';

/**
 * @param {string} command
 * @param {string[]} words
 */
function run(command, ...words) {
  execFileSync(command, words, { stdio: ['ignore', process.stderr, process.stderr] });
}

/**
 * @param {string} file
 * @param {string} text
 */
function writeIfChanged(file, text) {
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}

/** Only what the sources call is exported, so that the linker can drop the rest. */
function calledFunctions() {
  const text = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.startsWith('generated'))
    .map((file) => readFileSync(`src/${file}`, 'utf8'))
    .join('');
  return [
    ...new Set(
      Array.from(text.matchAll(/\bc\.(upk_\w+|glue_\w+|malloc|free)\(/g), (call) => call[1]),
    ),
  ].sort();
}

/** @param {string[]} functions */
function compileLibrary(functions) {
  writeIfChanged(`${folder}/exports.json`, JSON.stringify(functions.map((name) => `_${name}`)));
  if (!existsSync(`${folder}/build.ninja`)) {
    run('emcmake', 'cmake', '-GNinja', '-Swasm', `-B${folder}`, '--log-level=WARNING');
  }
  run('cmake', '--build', folder);
  return readFileSync(`${folder}/module.wasm`);
}

mkdirSync(folder, { recursive: true });
mkdirSync('src/generated', { recursive: true });
const functions = calledFunctions();
writeIfChanged('src/generated/headers.ts', describeHeaders(functions));
// Compressed first, since a server's gzip does badly on base 64.
const gzipped = await gzipAsync(compileLibrary(functions), { numiterations: 5 });
const packed = Buffer.from(gzipped).toString('base64');
writeIfChanged('src/generated/module.ts', `export const packedModule: string = '${packed}';\n`);

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { index: 'src/index.ts', three: 'src/three/index.ts' },
  outdir: 'dist',
  chunkNames: 'shared',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  external: ['three'],
  minify: true,
});
