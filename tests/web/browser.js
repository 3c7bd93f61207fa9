// Serves the working folder on localhost, and opens its pages in headless Chromium.
import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {once} from 'node:events';
import path from 'node:path';
import {chromium} from 'playwright-core';

const types = {'.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm'};

function findChromium() {
  const found = process.env.CHROMIUM ??
      process.env.PATH.split(path.delimiter).map((at) => path.join(at, 'chromium')).find(existsSync);
  if (!found) throw new Error('chromium is not on the PATH, and CHROMIUM is not set');
  return found;
}

async function serve(request, response) {
  const file = path.join('.', new URL(request.url, 'http://localhost').pathname);
  const body = await readFile(file).catch(() => null);
  response.writeHead(body ? 200 : 404, {'Content-Type': types[path.extname(file)] ?? 'text/plain'});
  response.end(body);
}

// A page, with what its program printed and all that the browser or the program complained of.
class Tab {
  lines = [];
  complaints = [];
  #taken = 0;
  #failure = null;
  #wake = () => {};

  constructor(page) {
    this.page = page;
    const fail = (why) => {
      this.#failure ??= why;
      this.#wake();
    };
    page.on('pageerror', (error) => fail(error.stack || error.message));
    page.on('crash', () => fail('the page crashed'));
    page.on('console', (message) => {
      (message.type() === 'log' ? this.lines : this.complaints).push(message.text());
      this.#wake();
    });
  }

  // Waits for the next printed line that starts with the prefix. Only a hang meets the time limit.
  async next(prefix) {
    for (;;) {
      while (this.#taken < this.lines.length) {
        const line = this.lines[this.#taken++];
        if (line.startsWith(prefix)) return line;
      }
      if (this.#failure) {
        throw new Error([...this.lines, ...this.complaints, this.#failure].join('\n'));
      }
      let timer;
      await new Promise((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(() => resolve(this.#failure = `no line "${prefix}" came`), 120_000);
      });
      clearTimeout(timer);
    }
  }

  assertQuiet(excused = []) {
    const left = this.complaints.filter((text) => !excused.some((pattern) => pattern.test(text)));
    assert.deepEqual([...new Set(left)], []);
    assert.equal(this.#failure, null);
  }

  // Waits until the page has drawn all that came before.
  async settle() {
    await this.page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

// Calls `use` with a function that opens a page, runs a check on its Tab, and closes it.
export async function withBrowser(use) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic',
      '--disable-domain-blocking-for-3d-apis'],
  });
  const server = createServer(serve).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    await use(async (file, options, check) => {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(120_000);
      try {
        const tab = new Tab(await context.newPage());
        await tab.page.goto(`http://127.0.0.1:${server.address().port}/${file}`);
        await check(tab);
      } finally {
        await context.close();
      }
    });
  } finally {
    await browser.close();
    server.close();
  }
}
