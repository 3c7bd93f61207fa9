// The package as it is installed.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import typescript from 'typescript';
import { build, createServer } from 'vite';
import { LOCAL, QUIET, awaitGlobal, serve, withPage } from './browser.js';

const DIST = 'node_modules/underpick/dist';

const assertPicks = (url) =>
  withPage(url, async (page) => assert.deepEqual(await awaitGlobal(page, 'first'), ['0.50', 3]));

test('With the adapter it is under 150 KB gzipped', (t) => {
  const files = readdirSync(DIST).filter((name) => name !== 'types');
  const size = files.reduce((sum, it) => sum + gzipSync(readFileSync(`${DIST}/${it}`)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(files.includes('three.js') && size < 150_000, `${size} bytes`);
});

test('It works in a Vite build with no set-up', async (t) => {
  await build({ ...QUIET, root: 'test/web', build: { outDir: '../../built' } });
  await assertPicks(await serve(t, 'built'));
});

test("It works in Vite's development server with no set-up", async (t) => {
  const server = await createServer({ ...QUIET, root: 'test/web', server: LOCAL });
  t.after(() => server.close());
  await server.listen();
  await assertPicks(server.resolvedUrls.local[0]);
});

test('Its types accept right calls and refuse wrong ones', () => {
  const { ModuleKind, ScriptTarget } = typescript;
  const options = {
    strict: true,
    module: ModuleKind.NodeNext,
    target: ScriptTarget.ES2022,
    types: [],
  };
  const program = typescript.createProgram(['test/typed.ts'], options);
  const own = program
    .getSourceFiles()
    .filter(({ fileName }) => /typed|underpick\/dist/.test(fileName));
  const errors = own.flatMap((file) => program.getSemanticDiagnostics(file));
  assert.ok(own.length > 5);
  assert.deepEqual(
    errors.map((it) => typescript.flattenDiagnosticMessageText(it.messageText, '\n')),
    [],
  );
});
