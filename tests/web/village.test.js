// usage: node village.test.js [chromium|firefox]
import assert from 'node:assert/strict';
import {distance, moved, play, sizes} from './user.js';

const methods = {tile: /Tile/, color: /Colour/, pixel: /Pixel/};

async function choose(user, method) {
  await user.click((await user.look()).button(methods[method]));
  await user.expect(new RegExp(`^method: ${method}$`));
  return user.look();
}

async function select(user, target, method = 'pixel', slip = 0) {
  await user.drag(target, moved(target, slip, 0));
  await user.expect(new RegExp(`^pick: method=${method} ${target.name}$`));
  await user.expect(/^selected: 1 /);
}

async function clear(user) {
  await user.click((await user.look()).button(/Clear/));
  await user.expect(/^selected: 0$/);
}

const findHouse = (screen) => screen.find('building', screen.window, /house/);

// Two fingers or the middle button bring a place into the open.
async function pan(user, from, to) {
  if (user.touch) {
    await user.moveFingers(...[-150, 100].map((y) => [moved(from, 0, y), moved(to, 0, y)]));
  } else {
    await user.down(from, 'middle');
    await user.move(to);
    await user.up('middle');
  }
  await user.tab.settle();
}

// Sends the selected unit, and returns its head once it stands again.
async function send(user, unit, place) {
  await user.click(place, 'right');
  await user.expect(new RegExp(`^order: units=1 ${place.name}$`));
  await user.tab.next('arrived');
  const head = (await user.look()).all('head').find(({name}) => name === unit.name);
  assert.ok(head, 'the unit is out of sight');
  return head;
}

await play('village', {
  async 'the hints can be put away, and the camera panned'(user) {
    const before = await user.look();
    await user.click(before.button(/Hints/));
    await user.lookUntil(/^(?!.*Drag a building)/);
    const house = findHouse(before);
    await pan(user, {x: 250, y: 250}, {x: 100, y: 250});
    const after = (await user.look()).all('building').find(({name}) => name === house.name);
    assert.ok(!after || after.x < house.x - 80, 'the village did not move');
  },

  async 'each method is chosen on the panel, is explained, and picks'(user) {
    const explanations = {tile: /ground tile/, color: /id colours/, pixel: /own pixels/};
    for (const [method, explanation] of Object.entries(explanations)) {
      const screen = await choose(user, method);
      assert.match(screen.text, explanation);
      await select(user, method === 'tile' ? findHouse(screen) : screen.find('head'), method);
    }
    await user.page.keyboard.press('Escape');
    await user.expect(/^selected: 0$/);
  },

  async 'tile picking misses a head, and says why'(user) {
    const head = (await choose(user, 'tile')).find('head');
    await user.click(head);
    await user.expect(new RegExp(`^pick: method=tile (?!${head.name}$)`));
    await user.expect(/^selected:/);
    assert.match((await user.look()).text, /Missed the pikeman, which stands on another tile/);
    await user.photograph('miss');
    await choose(user, 'pixel');
  },

  async 'the radius and the selection buffer are explained'(user) {
    for (const [button, explanation] of [[/Radius/, /near miss/], [/buffer/, /colour for each id/]]) {
      await user.click((await user.look()).button(button));
      const screen = await user.lookUntil(explanation);
      await user.click(screen.button(button));
      assert.doesNotMatch((await user.look()).text, explanation);
    }
  },

  async 'a unit walks to where it is sent'(user) {
    const unit = (await user.look()).find('head');
    await select(user, unit);
    const ground = (await user.look()).find('ground', moved(unit, 0, -40));
    const head = await send(user, unit, ground);
    assert.ok(Math.abs(head.x - ground.x) < 1 && head.y < ground.y && distance(head, ground) < 45);
    await clear(user);
  },

  'a unit that is sent to the pond stops beside it': {
    only: 'touch desktop',
    async run(user) {
      const unit = (await user.look()).find('head', {x: 1e4, y: 1e4});
      await select(user, unit);
      const screen = await user.look();
      const head = await send(user, unit, screen.find('pond', unit));
      assert.ok(head.y > unit.y + 50);
      assert.ok(screen.all('pond').every((water) => distance(moved(head, 0, 28), water) > 20));
      await clear(user);
    },
  },

  'a finger that slips still selects a house': {
    only: 'touch',
    async run(user) {
      await select(user, findHouse(await user.look()), 'pixel', 6);
      await clear(user);
    },
  },

  async 'a dragged house says where it has no room, and Escape puts it back'(user) {
    const screen = await user.look();
    const house = findHouse(screen);
    await user.down(house);
    await user.move(screen.find('ground', house));
    await user.move(screen.all('building').find((other) => other.name !== house.name));
    await user.lookUntil(/No room there/);
    await user.page.keyboard.press('Escape');
    await user.expect(/^move: house/);
    await user.up();
    assert.deepEqual(findHouse(await user.look()), house);
  },

  'picks stay right after a lost context and a turn of the phone': {
    only: 'phone',
    async run(user) {
      await choose(user, 'color');
      await user.loseAndRestoreContext();
      await user.turn(sizes.sideways);
      await select(user, (await user.look()).find('head'), 'color');
      await user.click((await user.look()).button(/Hints/));
      await user.lookUntil(/Drag a building/);
      await user.photograph('sideways');
    },
  },
});
