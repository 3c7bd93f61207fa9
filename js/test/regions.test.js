// Radii, boxes, lassos, elements and snapping.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { ALL, CENTRE, Stage, arm, assertNear, at, basic, batch, crowd } from './support.js';
import { geometryOf, knot, nameOf, namesOf, quad, sleep } from './support.js';

const TRIANGLE = [
  { x: 20, y: 10 },
  { x: 100.3, y: 10 },
  { x: 20, y: 70.2 },
];
const REGIONS = {
  box: [
    { from: { x: 80, y: 15 }, to: { x: 35, y: 50 } },
    (x, y) => x > 35 && x < 80 && y > 15 && y < 50,
  ],
  lasso: [TRIANGLE, (x, y) => x > 20 && y > 10 && (x - 20) / 80.3 + (y - 10) / 60.2 < 1],
  disc: [{ at: { x: 70, y: 40 }, radius: 19 }, (x, y) => Math.hypot(x - 70, y - 40) <= 19],
};

const cube = (material = basic()) => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material);
const list = (found) => found.flatMap((it) => [...it.indices]);

test('A region selects what the Raycaster finds at its pixels, once each', async (t) => {
  THREE.MathUtils.seededRandom(3);
  const sprite = at(new THREE.Sprite(), 0, 1, 3);
  const stage = await Stage.of(t, crowd(300), batch(), at(arm(), -2, 0, -1), sprite);
  const pixels = Array.from({ length: 121 * 81 }, (_, i) => [i % 121, Math.floor(i / 121)]);
  const casts = new Map();
  for (const wait of [0, 300]) {
    await sleep(wait);
    for (const [name, [region, holds]] of Object.entries(REGIONS)) {
      const hits = pixels
        .filter(([x, y]) => holds(x + 0.5, y + 0.5))
        .map((pixel) => casts.get(pixel) ?? casts.set(pixel, stage.cast(...pixel)).get(pixel));
      const distinct = (all) => [...new Set(namesOf(all))];
      const [visible, all] = [
        distinct(hits.flatMap((it) => it.slice(0, 1))),
        distinct(hits.flat()),
      ];
      assert.ok(visible.length > 10 && all.length > visible.length);
      const selected = stage.picker.select(region);
      assert.deepEqual(namesOf(selected), visible, name);
      assert.deepEqual(namesOf(stage.picker.select(region, { through: true })), all, name);
      assert.deepEqual(namesOf(stage.picker.selectObjects(region)), visible, name);
      assert.deepEqual(namesOf(stage.picker.selectObjects(region, { through: true })), all, name);
      for (const ours of selected) {
        const { x, y } = stage.screen(ours.point);
        const theirs = stage
          .cast(Math.floor(x), Math.floor(y))
          .find((it) => nameOf(it) === nameOf(ours));
        assert.equal(ours.faceIndex, theirs.faceIndex);
        for (const key of ['distance', 'point', 'uv'])
          assertNear(ours[key], theirs[key], 1e-3, key);
      }
    }
  }
});

test('inside takes only what is wholly in a region, and tiny what covers no pixel', async (t) => {
  const [small, large, speck] = [quad(1), at(quad(9), 0, 0, -1), at(quad(1e-4), 1.02, 1.02, 0)];
  const { picker } = await Stage.of(t, small, large, speck);
  const box = { from: { x: 40, y: 20 }, to: { x: 80, y: 60 } };
  const objects = (options) => new Set(picker.select(box, options).map((hit) => hit.object));
  assert.deepEqual(objects({ inside: true }), new Set([small]));
  assert.deepEqual(objects({ through: true }), new Set([small, large]));
  assert.deepEqual(objects({ through: true, tiny: true }), new Set([small, large, speck]));
});

test('A region with no area selects nothing', async (t) => {
  const { picker } = await Stage.of(t, quad(9));
  for (const region of [[], [CENTRE], { from: CENTRE, to: CENTRE }]) {
    assert.deepEqual(picker.select(region), []);
  }
  assert.throws(() => picker.select({}), /A region is/);
});

test('A radius is round, and takes what is nearest on screen', async (t) => {
  const stage = await Stage.of(t);
  const unit = 1 / (stage.screen(new THREE.Vector3(1, 0, 0)).x - CENTRE.x);
  const dot = (x, y) => at(quad(unit / 2), x * unit, y * unit, 0);
  const [beside, diagonal, corner] = [dot(4, 0), dot(3, 3), dot(4, 4)];
  stage.scene.add(corner, diagonal, beside);
  for (const expected of [beside, diagonal, undefined]) {
    stage.update();
    assert.equal(stage.objectAt(CENTRE, { radius: 5 }), expected);
    expected?.removeFromParent();
  }
});

test('pickAll lists each object and instance from front to back', async (t) => {
  const own = at(quad(3), 0, 0, 0.3);
  own.raycast = (...all) => THREE.Mesh.prototype.raycast.apply(own, all);
  const stage = await Stage.of(t, crowd(300), own, at(quad(9), 0, 0, -4));
  for (let x = 50; x < 70; x++) {
    const expected = [...new Set(stage.cast(x, 37).map(nameOf))];
    assert.deepEqual(stage.picker.pickAll({ x, y: 37 }).map(nameOf), expected);
  }
});

test('What a query ignores, or leaves out by layers, neither answers nor hides', async (t) => {
  const [front, back] = [
    new THREE.Group().add(at(quad(), 0, 0, 4), crowd(300)),
    at(quad(), 0, 0, -5),
  ];
  back.layers.enable(2);
  const layers = new THREE.Layers();
  layers.set(2);
  const stage = await Stage.of(t, front, back);
  for (const options of [{ ignore: [front] }, { layers }]) {
    assert.equal(stage.objectAt(CENTRE, options), back);
    assert.deepEqual(namesOf(stage.picker.select(ALL, options)), namesOf([{ object: back }]));
  }
  assert.equal(stage.objectAt(), front.children[0]);
  layers.disableAll();
  assert.equal(stage.objectAt(CENTRE, { layers }), undefined);
});

test('An object with its own raycast is found by a radius and by a region', async (t) => {
  const [own, wall] = [at(quad(1), 1, 0, 0), at(quad(9), 0, 0, 1)];
  own.raycast = (...all) => THREE.Mesh.prototype.raycast.apply(own, all);
  const stage = await Stage.of(t, own);
  assert.equal(stage.objectAt(CENTRE, { radius: 3 }), undefined);
  assert.equal(stage.objectAt(CENTRE, { radius: 9 }), own);
  const count = (...all) => stage.picker.select(...all).filter((it) => it.object === own).length;
  const aside = TRIANGLE.map(({ x, y }) => ({ x: x - 10, y }));
  const half = { from: { x: 0, y: 0 }, to: { x: 73, y: 81 } };
  assert.deepEqual([count(ALL), count(half), count(REGIONS.disc[0]), count(aside)], [1, 1, 1, 0]);
  assert.deepEqual([count(ALL, { inside: true }), count(half, { inside: true })], [1, 0]);
  stage.scene.add(wall);
  stage.update();
  assert.deepEqual([count(ALL), count(ALL, { through: true })], [0, 1]);
});

test('Elements are those that show, or with through all, numbered across groups', async (t) => {
  const sides = [0, 1, 2, 3, 4, 5].map((i) =>
    basic({ side: i % 2 ? THREE.DoubleSide : THREE.FrontSide }),
  );
  const { picker } = await Stage.of(t, cube(sides));
  assert.deepEqual(list(picker.selectElements(ALL, 'faces')), [8, 9]);
  const upTo = (length) => Array.from({ length }, (_, i) => i);
  assert.deepEqual(list(picker.selectElements(ALL, 'faces', { through: true })), upTo(12));
  assert.deepEqual(list(picker.selectElements(ALL, 'vertices', { through: true })), upTo(24));
  assert.equal(list(picker.selectElements(ALL, 'edges', { through: true })).length, 2 * 30);
});

test('An element that two groups share comes once', async (t) => {
  const mesh = quad(2, [basic(), basic({ side: THREE.DoubleSide })]);
  mesh.geometry.addGroup(0, 3, 0);
  mesh.geometry.addGroup(3, 3, 1);
  const { picker } = await Stage.of(t, mesh);
  assert.deepEqual(list(picker.selectElements(ALL, 'vertices')), [0, 1, 2, 3]);
  assert.deepEqual(list(picker.selectElements(ALL, 'edges')), [0, 1, 0, 2, 1, 2, 1, 3, 2, 3]);
});

test('The vertices in a lasso are those that project into it, as posed and placed', async (t) => {
  const [posed, ranged] = [arm(), new THREE.Mesh(knot().geometry.toNonIndexed())];
  ranged.geometry.setDrawRange(300, Infinity);
  const stage = await Stage.of(t, posed, ranged, new THREE.Sprite());
  const found = stage.picker.selectElements(TRIANGLE, 'vertices', { through: true });
  assert.equal(found.length, 2);
  for (const { object, indices } of found) {
    const { attributes, drawRange } = object.geometry;
    const expected = Array.from({ length: attributes.position.count }, (_, i) => i).filter((i) => {
      const { x, y } = stage.screen(object.getVertexPosition(i, new THREE.Vector3()));
      return i >= drawRange.start && REGIONS.lasso[1](x, y);
    });
    assert.deepEqual([...indices], expected);
  }
});

test('Elements name their instance, and a scene with none of the kind gives none', async (t) => {
  const stage = await Stage.of(t, crowd(300), batch());
  assert.deepEqual(
    namesOf(stage.picker.selectElements(ALL, 'faces', { through: true })),
    namesOf(stage.picker.select(ALL, { through: true, tiny: true })),
  );
  stage.scene.clear().add(new THREE.Points(geometryOf([0, 0, 0])));
  stage.update();
  assert.deepEqual(stage.picker.selectElements(ALL, 'faces'), []);
  assert.deepEqual(list(stage.picker.selectElements(ALL, 'vertices')), [0]);
});

test('A snap takes a vertex, then a midpoint, an edge and the surface, if they show', async (t) => {
  const mesh = cube();
  mesh.scale.set(2, 2, 1);
  const stage = await Stage.of(t, mesh);
  const snap = (place, options) =>
    stage.picker.snap(stage.screen(new THREE.Vector3(...place)), { radius: 4, ...options });
  const cases = [
    [[1.9, 1.9, 1], 'vertex', [2, 2, 1]],
    [[0.1, 1.9, 1], 'midpoint', [0, 2, 1]],
    [[1, 1.9, 1], 'edge', [1, 2, 1]],
    [[0, 0, 1], 'surface', [0, 0, 1]],
  ];
  for (const [near, kind, place] of cases) {
    assert.equal(snap(near).snap, kind);
    assertNear(snap(near).point, new THREE.Vector3(...place), 1e-4);
  }
  const [vertex] = snap([1.9, 1.9, 1]).vertices;
  assertNear(mesh.getVertexPosition(vertex, new THREE.Vector3()), new THREE.Vector3(1, 1, 1), 0);
  assert.equal(snap([2, 2, -1], { to: ['vertex'] }), null);
  assert.equal(snap([0.6, -0.6, 1], { to: ['centre'] }).faceIndex, 9);
  assert.equal(snap([1, 1, 1], { to: ['edge'], crease: -1 }).snap, 'edge');
  assert.equal(snap([1.9, 1.9, 1], { ignore: [mesh] }), null);
  assert.throws(() => snap([0, 0, 0], { to: ['corner'] }), /'corner' is not vertex/);
});
