// When the picker looks for changes, where a point falls, and how it ends.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { init, memoryUsage } from 'underpick';
import { createPicker } from 'underpick/three';
import { ALL, CENTRE, Stage, arm, assertNear, at, basic, batch, crowd } from './support.js';
import { geometryOf, knot, morphed, quad, sleep } from './support.js';

/** Counts the looks that reach an object. */
function countLooks(object) {
  const counter = { looks: 0 };
  Object.defineProperty(object, 'renderOrder', { get: () => (counter.looks++, 0) });
  return counter;
}

function model() {
  const map = new THREE.DataTexture(Uint8Array.of(0, 0, 0, 255), 1, 1);
  const clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 1)];
  const strokes = [THREE.LineLoop, THREE.Points].map(
    (Kind) => new Kind(geometryOf([0, 0, 0, 1, 1, 1, NaN, 0, 0])),
  );
  const meshes = [knot(basic({ map, alphaTest: 0.5, clippingPlanes })), morphed(arm(), false)];
  return new THREE.Group().add(
    ...meshes,
    crowd(300),
    crowd(5),
    batch(),
    new THREE.Sprite(),
    ...strokes,
  );
}

test('With a renderer it looks once for each drawn frame, and only if it is asked', async (t) => {
  const [stage, mesh] = [new Stage(), quad()];
  const renderer = { domElement: stage.size, info: { render: { frame: 0, calls: 0 } } };
  stage.scene.add(mesh);
  stage.settle();
  stage.picker = await createPicker(stage.scene, stage.camera, renderer);
  t.after(() => stage.picker.dispose());
  assert.equal(stage.objectAt(), mesh);

  const counter = countLooks(mesh);
  at(mesh, 5, 0, 0).updateMatrixWorld();
  assert.equal(stage.objectAt(), mesh);
  renderer.info.render.frame += 3;
  assert.equal(counter.looks, 0);
  for (let i = 0; i < 5; i++) assert.equal(stage.objectAt(), undefined);
  assert.equal(counter.looks, 1);
});

test('It uses world matrices as they stand, and the first query sees all that was added', async (t) => {
  const stage = await Stage.of(t);
  const mesh = at(quad(), 5, 0, 0);
  stage.scene.add(mesh);
  assert.equal(stage.objectAt(), mesh);
  stage.update();
  assert.equal(stage.objectAt(), undefined);
});

test('A still subtree is entered only when its root changes, or on request', async (t) => {
  const mesh = quad();
  const town = new THREE.Group().add(mesh);
  const stage = await Stage.of(t, town);
  const assertShows = (shows) => {
    stage.update();
    assert.equal(stage.objectAt(), shows ? mesh : undefined);
  };
  stage.picker.setStill(town);
  assertShows(true);
  const counter = countLooks(mesh);
  mesh.position.x = 5;
  assertShows(true);
  assert.equal(counter.looks, 0);
  stage.picker.update(mesh);
  assertShows(false);
  town.position.x = -5;
  assertShows(true);
  for (const shows of [false, false, true]) assertShows((town.visible = shows));
  town.removeFromParent();
  assertShows(false);
  stage.scene.add(town);
  assertShows(true);
  stage.picker.setStill(town, false);
  assertShows(true);
  mesh.position.x = 0;
  assertShows(false);
});

test('A point is taken to the centre of its pixel of the drawing buffer', async (t) => {
  const camera = new THREE.OrthographicCamera(0, 640, 0, -480, -1, 1);
  const scene = new THREE.Scene().add(quad(5000));
  const box = { left: 100, top: 50, width: 800, height: 600 };
  const canvas = { width: 640, height: 480, getBoundingClientRect: () => box };
  const picker = await createPicker(scene, camera, canvas);
  t.after(() => picker.dispose());
  const client = { clientX: 500, clientY: 350 };
  for (const position of [
    { x: 400, y: 300 },
    { ...client, x: 1, y: 1 },
    { changedTouches: [client] },
  ]) {
    assertNear(picker.pick(position).point, new THREE.Vector3(320.5, -240.5, 0), 1e-3);
  }
  for (const outside of [
    { x: -0.1, y: 5 },
    { x: 800, y: 5 },
    { clientX: 120, clientY: 49 },
  ]) {
    assert.equal(picker.pick(outside), null);
  }
  picker.viewport = { x: 400, y: 0, width: 400, height: 600 };
  assertNear(picker.pick({ x: 600, y: 0 }).point, new THREE.Vector3(321, -0.5, 0), 1e-3);
  assert.equal(picker.pick({ x: 399, y: 300 }), null);
  canvas.width = 0;
  assert.deepEqual([picker.pick(client), picker.select(ALL)], [null, []]);
});

test('Bad arguments are refused with their cause, and leave the picker usable', async (t) => {
  const stage = await Stage.of(t, quad());
  const { scene, camera, size, picker } = stage;
  await assert.rejects(createPicker(camera.position, camera, size), /needs a scene/);
  await assert.rejects(createPicker(scene, size), /needs a camera/);
  await assert.rejects(createPicker(scene, camera), /needs a renderer/);
  assert.throws(() => picker.pick({ x: NaN, y: 0 }), { status: 'UPK_BAD_COORDINATE' });
  assert.throws(() => picker.pick(CENTRE, { radius: -1 }), { status: 'UPK_BAD_RADIUS' });
  assert.ok(stage.objectAt());
  picker.dispose();
  assert.throws(() => picker.pick(CENTRE), /disposed/);
});

test('Two pickers share a scene, and one outlives the other', async (t) => {
  const stage = await Stage.of(t, knot(), crowd(300));
  const other = await createPicker(stage.scene, stage.camera, stage.size);
  assert.deepEqual(other.select(ALL), stage.picker.select(ALL));
  other.dispose();
  stage.assertAgrees();
});

test('A large mesh is picked before it has a tree, which is then built in slices', async (t) => {
  const stage = await Stage.of(t);
  const before = memoryUsage().used;
  const geometry = new THREE.PlaneGeometry(4, 4, 700, 700);
  stage.scene.add(new THREE.Mesh(geometry));
  stage.update();
  const copied = geometry.attributes.position.array.byteLength + geometry.index.array.byteLength;
  assertNear(memoryUsage().used - before, copied, 0.01 * copied, 'the memory with no tree');
  const { faceIndex } = stage.picker.pick({ x: 50, y: 30 });

  // A tree takes under 10 bytes a triangle, and building one takes more until it is finished.
  const extra = () => (memoryUsage().used - before - copied) / (geometry.index.count / 3);
  let [turns, peak] = [0, 0];
  for (; extra() >= peak && turns < 20_000; turns++) {
    peak = extra();
    await sleep(0);
  }
  assert.ok(turns > 2 && turns < 20_000, `it took ${turns} turns of the event loop`);
  assert.equal(stage.picker.pick({ x: 50, y: 30 }).faceIndex, faceIndex);
});

test('Adding and removing a model a thousand times leaves memory flat', async (t) => {
  const stage = await Stage.of(t);
  let early;
  for (let round = 0; round < 1000; round++) {
    const added = model();
    stage.scene.add(added);
    if (round % 3 === 0) stage.picker.setStill(added);
    stage.update();
    assert.ok(stage.picker.pick(CENTRE, { radius: 20 }));
    added.visible = round % 2 === 0;
    stage.update();
    added.removeFromParent();
    stage.update();
    if (round === 100)
      early = { ...memoryUsage(), watched: new WeakRef(added.children[0].geometry) };
  }
  assertNear(memoryUsage().used, early.used, 32_000, 'the memory in use');
  assert.equal(memoryUsage().reserved, early.reserved);
  await sleep(0);
  globalThis.gc();
  assert.equal(early.watched.deref(), undefined);
});

test('A picker that is disposed of leaves no memory behind', async () => {
  await init();
  const stage = new Stage();
  stage.scene.add(model(), model());
  stage.settle();
  const usage = [];
  for (let round = 0; round < 3; round++) {
    const picker = await createPicker(stage.scene, stage.camera, stage.size);
    picker.setStill(stage.scene.children[0]);
    picker.selectElements(ALL, 'edges', { ignore: [stage.scene.children[1]] });
    await sleep(round * 150);
    picker.dispose();
    usage.push(memoryUsage().used);
  }
  assertNear(usage[2], usage[0], 16, 'the memory in use');
});
