// Plays a user in the demos' pages, and holds each `pick:` line against what shows at that place.
// Pictures are left in screenshots/, from which to take new places if a demo's world changes.
import assert from 'node:assert/strict';
import test from 'node:test';
import {withBrowser} from './browser.js';

const size = {width: 640, height: 360};
const planetTargets = [
  [316, 100, 'model=flats instance=2793'],
  [482, 240, 'model=tower instance=726'],
  [556, 268, 'model=house instance=3718'],
];
const [house, ...villageTargets] = [
  [370, 150, 'thing=house id=31'],
  [540, 80, 'thing=tower id=29'],
  [251, 316, 'thing=pikeman id=1'],
  [470, 240, 'thing=nothing id=0'],
];
const lost = /CONTEXT_LOST_WEBGL: loseContext/;

// Two fingers, as [x, y, x, y] when they land and when they lift.
async function moveTwoFingers(tab, ...places) {
  const session = await tab.page.context().newCDPSession(tab.page);
  const send = (type, touchPoints) => session.send('Input.dispatchTouchEvent', {type, touchPoints});
  for (const [step, [x0, y0, x1, y1]] of places.entries()) {
    await send(step ? 'touchMove' : 'touchStart', [{id: 0, x: x0, y: y0}, {id: 1, x: x1, y: y1}]);
  }
  await send('touchEnd', []);
  await tab.settle();
}

class User {
  constructor(tab, ratio, touch) {
    Object.assign(this, {tab, page: tab.page, ratio, touch});
  }

  async assertPicks(how, targets, scale = 1) {
    for (const [x, y, what] of targets) {
      const at = [Math.round(x * scale), Math.round(y * scale)];
      await (this.touch ? this.page.touchscreen.tap(...at) : this.page.mouse.click(...at));
      assert.match(await this.tab.next('pick:'), new RegExp(`^pick: ${how} ${what}\\b`));
    }
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.tab.settle();
  }

  // As far as the planet's camera goes, so that the view is the same by either means.
  async zoomIn() {
    if (this.touch) return moveTwoFingers(this.tab, [300, 180, 340, 180], [20, 180, 620, 180]);
    await this.page.mouse.move(320, 5);
    await this.page.mouse.wheel(0, -4000);
    await this.tab.settle();
  }

  async resize(scale) {
    const [width, height] = [size.width * scale, size.height * scale];
    await this.page.setViewportSize({width, height});
    await this.page.waitForFunction(([across, down]) => {
      const canvas = document.querySelector('canvas');
      return canvas.width === across && canvas.height === down;
    }, [width, height].map((side) => Math.round(side * this.ratio)));
  }

  async loseAndRestoreContext() {
    const extension = await this.page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'));
    await extension.evaluate((it) => it.loseContext());
    await this.tab.next('context: lost');
    await extension.evaluate((it) => it.restoreContext());
    await this.tab.next('context: restored');
    await this.tab.settle();
  }
}

async function playPlanet(user) {
  await user.zoomIn();
  await user.assertPicks('mode=pass', planetTargets);
  await user.press('3');
  await user.assertPicks('mode=capture', planetTargets);
}

async function playVillage(user) {
  await user.assertPicks('method=pixel', [house, ...villageTargets]);
  await user.press('1');
  await user.assertPicks('method=tile', [house]);
  await user.press('3');
  await user.assertPicks('method=color', [...villageTargets, house]);
  if (user.touch) {
    const [x, y, what] = villageTargets[1];
    await moveTwoFingers(user.tab, [300, 100, 400, 100], [260, 100, 360, 100]);
    await user.assertPicks('method=color', [[x - 40, y, what]]);
    await moveTwoFingers(user.tab, [260, 100, 360, 100], [300, 100, 400, 100]);
  }
}

const demos = [
  {name: 'planet', play: playPlanet, lastMethod: 'mode=capture', targets: planetTargets},
  {name: 'village', play: playVillage, lastMethod: 'method=color', targets: villageTargets},
];
const devices = [[1, false], [1.5, false], [1, true], [1.5, true]];

await withBrowser(async (open) => {
  for (const {name, play, lastMethod, targets} of demos) {
    for (const [ratio, touch] of devices) {
      const device = touch ? 'touch' : 'mouse';
      const options = {viewport: size, deviceScaleFactor: ratio, hasTouch: touch};
      await test(`${name} picks by ${device} at ratio ${ratio}, and resized in a new context`, () =>
        open(`bin/${name}.html`, options, async (tab) => {
          const user = new User(tab, ratio, touch);
          await user.resize(1);
          await tab.settle();
          try {
            await play(user);
            await user.loseAndRestoreContext();
            await user.resize(1.25);
            await user.assertPicks(lastMethod, targets, 1.25);
          } finally {
            await tab.page.screenshot({path: `screenshots/${name}-${device}-${ratio}.png`});
          }
          tab.assertQuiet([lost]);
        }));
    }
  }

  await test('the two ways of reading that the planet compares with work in a browser too', () =>
    open('bin/planet.html', {viewport: size}, async (tab) => {
      const user = new User(tab, 1, false);
      await user.resize(1);
      await user.zoomIn();
      await user.press('1');
      await user.assertPicks('mode=blocking', planetTargets);
      await user.press('2');
      await user.assertPicks('mode=ring', planetTargets);
      tab.assertQuiet([/performance warning|GPU stall/]);
    }));
});
