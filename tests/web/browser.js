// Serves the working folder on localhost, and opens its pages in Chromium or Firefox.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {existsSync} from 'node:fs';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {once} from 'node:events';
import path from 'node:path';
import puppeteer from 'puppeteer-core';

// Milliseconds. Only a hang meets this limit.
const patience = 240_000;
const types = {
  '.html': 'text/html', '.jpg': 'image/jpeg', '.js': 'text/javascript', '.wasm': 'application/wasm',
};

function findProgram(variable, name) {
  const found = process.env[variable] ??
      process.env.PATH.split(path.delimiter).map((at) => path.join(at, name)).find(existsSync);
  if (!found) throw new Error(`${name} is not on the PATH, and ${variable} is not set`);
  return found;
}

function launch(options) {
  return puppeteer.launch({timeout: patience, protocolTimeout: patience, ...options});
}

// Each of these may add to the things that must be undone at the end.
const launchers = {
  chromium: () => launch({
    executablePath: findProgram('CHROMIUM', 'chromium'),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic',
      '--disable-domain-blocking-for-3d-apis', '--disable-component-update',
      ...process.getuid?.() === 0 ? ['--no-sandbox'] : []],
  }),

  // Headless, it has no WebGL. On an X server it draws with Mesa.
  async firefox(undo) {
    const screen = spawn(findProgram('XVFB', 'Xvfb'),
        ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp'],
        {stdio: ['ignore', 'pipe', 'ignore']});
    undo.push(() => screen.kill());
    const [number] = await once(screen.stdout, 'data', {signal: AbortSignal.timeout(patience)});
    return launch({
      browser: 'firefox',
      executablePath: findProgram('FIREFOX', 'firefox-esr'),
      headless: false,
      env: {...process.env, DISPLAY: `:${parseInt(number)}`, MOZ_ENABLE_WAYLAND: '0'},
      extraPrefsFirefox: {'dom.w3c_touch_events.enabled': 1},
    });
  },
};

// `withheld` holds the names of files whose download is to fail.
async function serve(request, response, withheld) {
  const url = new URL(request.url, 'http://localhost');
  const file = path.join('.', url.pathname.replace(/\/$/, '/index.html'));
  const body = withheld.has(path.basename(file)) ? null : await readFile(file).catch(() => null);
  response.writeHead(body ? 200 : 404,
      {'Content-Type': types[path.extname(file)] ?? 'text/plain', 'Cache-Control': 'no-store'});
  response.end(body);
}

// A page, with what its program printed and all that the browser or the program complained of.
class Tab {
  lines = [];
  complaints = [];
  #taken = 0;
  #failure = null;
  #wake = () => {};

  constructor(page, withheld) {
    Object.assign(this, {page, withheld});
    const fail = (why) => {
      this.#failure ??= why;
      this.#wake();
    };
    page.on('pageerror', (error) => fail(error.stack || error.message));
    page.on('error', () => fail('the page crashed'));
    page.on('console', (message) => {
      (message.type() === 'log' ? this.lines : this.complaints).push(message.text());
      this.#wake();
    });
  }

  // Waits for the next printed line that starts with any of the prefixes.
  async next(...prefixes) {
    for (;;) {
      while (this.#taken < this.lines.length) {
        const line = this.lines[this.#taken++];
        if (prefixes.some((prefix) => line.startsWith(prefix))) return line;
      }
      if (this.#failure) {
        throw new Error([...this.lines, ...this.complaints, this.#failure].join('\n'));
      }
      let timer;
      await new Promise((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(() => resolve(this.#failure = `no line "${prefixes}" came`), patience);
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

// Calls `use` with a function that opens a page, runs a check on its Tab, and closes it. A page's
// options are Puppeteer's `viewport`, and `withheld`, the names of files that cannot be downloaded.
export async function withBrowser(use, name = 'chromium') {
  let withheld;
  const server = createServer((...call) => serve(...call, withheld)).listen(0, '127.0.0.1');
  const undo = [() => server.close()];
  try {
    await once(server, 'listening');
    const browser = await launchers[name](undo);
    undo.push(() => browser.close());
    await use(async (file, options, check) => {
      withheld = new Set(options.withheld);
      const page = await browser.newPage();
      try {
        const tab = new Tab(page, withheld);
        page.setDefaultTimeout(patience);
        if (options.viewport) await page.setViewport(options.viewport);
        await page.goto(`http://127.0.0.1:${server.address().port}/${file}`);
        await check(tab);
      } finally {
        await page.close();
      }
    });
  } finally {
    for (const step of undo.reverse()) await step();
  }
}
