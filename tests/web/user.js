// Plays a user of a demo's page, with a mouse or with fingers. It finds each target in the list that
// the demo prints for F2: see app_list in common/shell/app.h.
import assert from 'node:assert/strict';
import {mkdir} from 'node:fs/promises';
import test from 'node:test';
import {withBrowser} from './browser.js';

export const browserName = process.argv[2] ?? 'chromium';
export const sizes = {
  desktop: {width: 900, height: 540, deviceScaleFactor: 1},
  phone: {width: 360, height: 740, deviceScaleFactor: 1.25},
  sideways: {width: 740, height: 360, deviceScaleFactor: 1.25},
};

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const moved = (at, x, y) => ({x: at.x + x, y: at.y + y});

function overlap(a, b, gap) {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap &&
      Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;
}

function contains(outer, inner) {
  return Math.abs(outer.x - inner.x) <= (outer.width - inner.width) / 2 + 0.5 &&
      Math.abs(outer.y - inner.y) <= (outer.height - inner.height) / 2 + 0.5;
}

// What one frame showed. Each item has a kind, a name, a size, and its middle as x and y.
class Screen {
  constructor(lines, {width, height}, link) {
    this.window = {x: width / 2, y: height / 2, width, height};
    this.items = lines.map((line) => {
      const [, kind, ...words] = line.split(' ');
      const [left, top, across, down] = words.map(Number);
      const name = words.slice(4).join(' ');
      return {kind, name, x: left + across / 2, y: top + down / 2, width: across, height: down};
    });
    this.parts = [link, ...this.all('card'), ...this.all('button')];
    this.heading = this.all('text').find(({name}) => name === 'Underpick');
    this.text = this.all('text').map(({name}) => name).join(' ');
  }

  all(kind) {
    return this.items.filter((item) => item.kind === kind);
  }

  button(pattern) {
    const found = this.all('button').find(({name}) => pattern.test(name));
    assert.ok(found, `no button matches ${pattern} in: ${this.text}`);
    return found;
  }

  // The target of that kind that is nearest to a place, and clear of the panel and the edges.
  find(kind, near = this.window, pattern = /./) {
    const found = this.all(kind)
        .filter((item) => pattern.test(item.name) &&
            contains(this.window, {...item, width: 20, height: 20}) &&
            !this.parts.some((part) => overlap(part, item, 10)))
        .sort((a, b) => distance(a, near) - distance(b, near))[0];
    assert.ok(found, `no ${kind} is in the open`);
    return found;
  }

  textIn(box) {
    return this.all('text').filter((line) => contains(box, line)).map(({name}) => name).join(' ');
  }

  // Parts lie in the window and apart, but for buttons on their card. So do lines of text.
  assertTidy() {
    for (const boxes of [[...this.parts, ...this.all('label')], this.all('text')]) {
      for (const [index, box] of boxes.entries()) {
        assert.ok(contains(this.window, box), `${JSON.stringify(box)} leaves the window`);
        const clash = boxes.slice(0, index).find((other) => overlap(box, other, -0.5) &&
            !(other.kind === 'card' && box.kind === 'button' && contains(other, box)));
        assert.ok(!clash, `${JSON.stringify(box)} overlaps ${JSON.stringify(clash)}`);
      }
    }
    for (const line of this.all('text')) {
      assert.match(line.name, /^[ -~°·]*$/, 'the fonts of a page have no other glyphs');
      assert.ok([...this.parts, ...this.all('label')].some((part) => contains(part, line)),
          `"${line.name}" has nothing behind it but the scene`);
    }
  }
}

export class User {
  #finger = null;

  constructor(tab, touch, title) {
    Object.assign(this, {tab, page: tab.page, touch, title});
  }

  async look() {
    const first = this.tab.lines.length;
    await this.page.keyboard.press('F2');
    await this.tab.next('listed');
    const link = await this.page.$eval('#back a', (it) => {
      const {x, y, width, height} = it.getBoundingClientRect();
      return {kind: 'link', x: x + width / 2, y: y + height / 2, width, height};
    });
    const lines = this.tab.lines.slice(first).filter((line) => line.startsWith('shows: '));
    const screen = new Screen(lines, this.page.viewport(), link);
    screen.assertTidy();
    return screen;
  }

  // For what follows a click that prints nothing, and may be answered some frames late.
  async lookUntil(pattern) {
    for (let frames = 0; ; frames++) {
      const screen = await this.look();
      if (pattern.test(screen.text) || frames === 300) {
        assert.match(screen.text, pattern);
        return screen;
      }
    }
  }

  async down({x, y}, button = 'left') {
    if (this.touch) {
      this.#finger = await this.page.touchscreen.touchStart(Math.round(x), Math.round(y));
    } else {
      await this.move({x, y});
      await this.page.mouse.down({button});
    }
  }

  move({x, y}) {
    return (this.touch ? this.#finger : this.page.mouse).move(Math.round(x), Math.round(y));
  }

  up(button = 'left') {
    return this.touch ? this.#finger.end() : this.page.mouse.up({button});
  }

  async click(at, button) {
    await this.down(at, button);
    await this.up(button);
  }

  async drag(from, to) {
    await this.down(from);
    await this.move(to);
    await this.up();
  }

  // Each finger goes from one place to another. They take turns, in steps, as the driver must.
  async moveFingers(...ways) {
    const fingers = [];
    for (const [{x, y}] of ways) fingers.push(await this.page.touchscreen.touchStart(x, y));
    for (const share of [1 / 3, 2 / 3, 1]) {
      for (const [index, [from, to]] of ways.entries()) {
        await fingers[index].move(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
      }
    }
    for (const finger of fingers) await finger.end();
  }

  // A real Control+2 would leave for another tab, and the drivers disagree about the number pad.
  #fakeKey(details) {
    return this.page.evaluate((init) => ['keydown', 'keyup'].every((type) =>
      dispatchEvent(new KeyboardEvent(type, {cancelable: true, ...init}))), details);
  }

  async pressShortcut(code) {
    assert.ok(await this.#fakeKey({code, ctrlKey: true}), 'the page kept it from the browser');
  }

  pressOnPad(digit) {
    return this.#fakeKey({code: `Numpad${digit}`, key: `${digit}`});
  }

  // The next thing that the demo does must be this. Returns the match.
  async expect(pattern) {
    const line = await this.tab.next('pick:', 'selected:', 'mode:', 'method:', 'place:', 'move:',
        'cannot ', 'order:', 'cancelled');
    assert.match(line, pattern);
    return line.match(pattern);
  }

  async turn(size) {
    await this.page.setViewport({...size, hasTouch: this.touch});
    await this.page.waitForFunction(({width, height}) => {
      const canvas = document.querySelector('canvas');
      return canvas.width === Math.round(width * devicePixelRatio) &&
          canvas.height === Math.round(height * devicePixelRatio);
    }, {}, size);
  }

  async assertFitsSmallPhones() {
    for (const [width, height] of [[320, 568], [568, 320]]) {
      await this.turn({...sizes.phone, width, height});
      await this.look();
      await this.photograph(`${width}x${height}`);
    }
  }

  async loseAndRestoreContext() {
    const extension = await this.page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'));
    await extension.evaluate((it) => it.loseContext());
    await this.tab.next('context: lost');
    await this.page.waitForSelector('#status', {visible: true});
    await extension.evaluate((it) => it.restoreContext());
    await this.tab.next('context: restored');
    await this.page.waitForSelector('#status', {hidden: true});
  }

  async photograph(moment) {
    await mkdir('screenshots', {recursive: true});
    await this.page.screenshot({path: `screenshots/${this.title}-${moment}.png`});
  }
}

async function assertHintsSuit(user) {
  // An emulated touch screen may not be known for one until it is touched.
  if (user.touch) await user.click((await user.look()).heading);
  const screen = await user.look();
  if (user.touch) {
    assert.match(screen.text, /Tap .*Two fingers/);
    assert.doesNotMatch(screen.text, /click|WASD|wheel/i);
    for (const {name, width, height} of screen.all('button')) {
      assert.ok(width >= 40 && height >= 40, `"${name}" is too small for a finger`);
    }
  } else {
    assert.match(screen.text, /Click .*WASD/);
  }
  await user.photograph('start');
}

// Opens the demo for each device at each size, and runs each of the named steps that suits it. A
// step is a function of the User, or {only: 'DEVICE SIZE', run}. A failure ends that page's run.
export function play(demo, steps, excused = []) {
  const lost = /CONTEXT_LOST_WEBGL: loseContext|WebGL context was lost/;
  const all = {
    'the hints suit the device, and fit': assertHintsSuit,
    ...steps,
    'the panel fits a small phone': {only: 'touch phone', run: (user) => user.assertFitsSmallPhones()},
  };
  return withBrowser(async (open) => {
    for (const setting of ['mouse desktop', 'mouse phone', 'touch desktop', 'touch phone']) {
      const [device, size] = setting.split(' ');
      const viewport = {...sizes[size], hasTouch: device === 'touch'};
      await test(`${demo}: ${setting}`, (t) => open(`bin/${demo}.html`, {viewport}, async (tab) => {
        const user = new User(tab, viewport.hasTouch, [demo, browserName, device, size].join('-'));
        await tab.next('ready:');
        await tab.page.waitForSelector('#status', {hidden: true});
        let failed = false;
        for (const [name, step] of Object.entries(all)) {
          if (failed || !setting.includes(step.only ?? '')) continue;
          failed = true;
          await t.test(name, async () => {
            await (step.run ?? step)(user);
            failed = false;
          });
        }
        await user.photograph('end');
        tab.assertQuiet([lost, ...excused]);
      }));
    }
  }, browserName);
}
