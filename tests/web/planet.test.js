// usage: node planet.test.js [chromium|firefox]
import assert from 'node:assert/strict';
import {moved, play, sizes} from './user.js';

const modes = {blocking: /Blocking/, ring: /Ring/, capture: /apture/, pass: /mall pass/};

async function select(user, building, mode = 'pass', slip = 0) {
  await user.drag(building, moved(building, slip, 0));
  await user.expect(new RegExp(`^pick: mode=${mode} ${building.name} `));
  await user.expect(/^selected: 1 /);
}

async function escape(user) {
  await user.page.keyboard.press('Escape');
  await user.expect(/^selected: 0$/);
}

await play('planet', {
  async 'each method is chosen on the panel, picks, and gets a time'(user) {
    let screen = await user.look();
    const building = screen.find('building');
    for (const [mode, title] of Object.entries(modes)) {
      await user.click(screen.button(title));
      await user.expect(new RegExp(`^mode: ${mode}$`));
      await select(user, building, mode);
      screen = await user.look();
      assert.match(screen.textIn(screen.button(title)), /\d ms (\d+ frame|lag \d)/);
    }
    await escape(user);
  },

  async 'a click or a drag on a card does nothing, and a tap on the sea says why not'(user) {
    const screen = await user.look();
    const {heading} = screen;
    await user.click(heading);
    await user.drag(heading, screen.window);
    await user.expect(/^cancelled$/);
    await user.click(screen.find('sea'));
    await user.expect(/^pick: mode=pass model=ground/);
    await user.expect(/^cannot place: in the sea$/);
    assert.match((await user.look()).text, /Nothing was built: in the sea/);
  },

  async 'the highest building has a label, and a box has a count'(user) {
    let screen = await user.look();
    const highest = screen.find('building', {x: 0, y: -1e4});
    await select(user, highest, 'pass', user.touch ? 6 : 0);
    screen = await user.look();
    assert.match(screen.textIn(screen.all('label')[0]), new RegExp(highest.name.match(/\d+/)[0]));
    await user.photograph('label');

    await user.drag(screen.find('sea'), {x: 5, y: screen.window.height - 5});
    const [, count] = await user.expect(/^selected: (\d\d+) /);
    screen = await user.look();
    assert.match(screen.textIn(screen.all('label')[0]), new RegExp(`^${count} selected`));
    await user.click(screen.button(new RegExp(`^Clear ${count} selected$`)));
    await user.expect(/^selected: 0$/);
  },

  async 'what a button chose is built, and outlives Escape'(user) {
    await user.click((await user.look()).button(/Build: tower/));
    const screen = await user.lookUntil(/Build: factory/);
    const meadow = screen.find('meadow');
    await user.click(meadow);
    await user.expect(/^pick: mode=pass model=ground/);
    await user.expect(/^place: model=factory/);
    await escape(user);
    const count = ({text}) => Number(text.match(/(\d+) buildings/)[1]);
    assert.equal(count(await user.look()), count(screen) + 1);
  },

  'Escape gives up a drag, shortcuts are left alone, and the number pad works': {
    only: 'mouse desktop',
    async run(user) {
      const {keyboard} = user.page;
      const screen = await user.look();
      await user.down(screen.find('building'));
      await user.move(screen.find('meadow'));
      await user.lookUntil(/move flats/);
      await keyboard.press('Escape');
      await user.expect(/^cancelled$/);
      await user.up();
      await user.pressShortcut('Digit2');
      await user.pressOnPad(1);
      await user.expect(/^mode: blocking$/);
      await keyboard.press('4');
      await user.expect(/^mode: pass$/);
    },
  },

  'picks stay right after a zoom, a lost context and a turn of the phone': {
    only: 'phone',
    async run(user) {
      const before = await user.look();
      const {x, y} = before.window;
      if (user.touch) {
        await user.moveFingers([{x: x - 40, y}, {x: x - 70, y}], [{x: x + 40, y}, {x: x + 70, y}]);
      } else {
        await user.move({x, y});
        await user.page.mouse.wheel({deltaY: -400});
      }
      await user.tab.settle();
      assert.notDeepEqual((await user.look()).all('building'), before.all('building'));
      await user.loseAndRestoreContext();
      await user.turn(sizes.sideways);
      await select(user, (await user.look()).find('building'));
      await user.photograph('sideways');
      assert.equal((await user.look()).text.match(/\d+ buildings/)[0],
          before.text.match(/\d+ buildings/)[0]);
    },
  },
}, [/performance warning|GPU stall/]); // of the two ways of reading that it compares with
