// Lines and points, which the picker measures in pixels and the Raycaster in the world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import {
  CENTRE,
  Stage,
  assertNear,
  assertSameHit,
  at,
  geometryOf,
  quad,
  random,
} from './support.js';

const ring = () =>
  geometryOf(
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [3 * Math.cos(i * 0.8), 2 * Math.sin(i * 0.8), i / 9]),
  );
const dots = (parameters) => new THREE.PointsMaterial({ sizeAttenuation: false, ...parameters });

const KINDS = {
  'a strip': () => new THREE.Line(ring()),
  'a loop': () => new THREE.LineLoop(ring()),
  segments: () => new THREE.LineSegments(ring()),
  points: () => new THREE.Points(ring(), dots({ size: 3 })),
};

const CHANGES = {
  'nothing changes': () => {},
  'it moves': (it) => it.rotateZ(0.3).translateX(0.3),
  'it has a draw range': (it) => it.geometry.setDrawRange(1, 6),
  'it has an index': (it) => it.geometry.setIndex([7, 6, 5, 4, 3, 2, 1, 0]),
  'its vertices move': (it) => it.geometry.scale(0.9, 1.1, 1),
  'it has another geometry': (it) => (it.geometry = ring().rotateZ(1).scale(0.8, 0.8, 1)),
};

for (const [kind, make] of Object.entries(KINDS)) {
  test(`A pick on ${kind} is what the Raycaster finds, before and after each change`, async (t) => {
    const object = make();
    const stage = await Stage.of(t, object);
    for (const [name, change] of Object.entries(CHANGES)) {
      change(object);
      stage.update();
      const [found, expected] = [new Set(), new Set()];
      for (let y = 0; y < 81; y++) {
        for (let x = 0; x < 121; x++) {
          const ours = stage.picker.pick({ x, y });
          // A pixel is about 0.08 wide here.
          const close = stage.cast(x, y, 0.03);
          for (const { index } of close) expected.add(index);
          assert.ok(ours || !close.length, `(${x}, ${y}) is missed when ${name}`);
          if (!ours) continue;
          found.add(ours.index);
          const twin = stage.cast(x, y, 0.2).find(({ index }) => index === ours.index);
          assert.ok(twin, `(${x}, ${y}) is too far off when ${name}`);
          assertNear(ours.point, twin.point, 0.01, 'point');
          assertNear(ours.distance, twin.distance, 0.01, 'distance');
          assertSameHit({ ...ours, point: twin.point, distance: twin.distance }, twin);
        }
      }
      assert.ok(found.size >= 3 && [...expected].every((index) => found.has(index)), name);
    }
  });
}

function widthAtCentre({ picker }) {
  let width = 0;
  for (let x = 0; x < 121; x++) width += picker.pick({ x, y: CENTRE.y }) ? 1 : 0;
  return width;
}

test('A point is as wide as its material says, and follows the lens with no update', async (t) => {
  const points = new THREE.Points(geometryOf([0, 0, 0]), dots({ size: 7 }));
  const stage = await Stage.of(t, points);
  assert.equal(widthAtCentre(stage), 7);
  Object.assign(points.material, { size: 3, sizeAttenuation: true });
  stage.update();
  assert.equal(widthAtCentre(stage), 15);
  stage.camera.zoom = 3;
  stage.camera.updateProjectionMatrix();
  assert.equal(widthAtCentre(stage), 15);
  stage.picker.camera = at(new THREE.OrthographicCamera(-3, 3, 2, -2), 0, 0, 8);
  stage.picker.camera.updateMatrixWorld();
  assert.equal(widthAtCentre(stage), 3);
});

test('A wide line is picked across its width, and gives its segment', async (t) => {
  const geometry = new LineGeometry().setPositions([-2, -2, 0, 0, -2, 0, 0, 2, 0]);
  const line = new Line2(geometry, new LineMaterial({ linewidth: 9 }));
  const stage = await Stage.of(t, line);
  assert.equal(widthAtCentre(stage), 9);
  const hit = stage.picker.pick({ x: CENTRE.x + 3, y: CENTRE.y });
  assert.equal(hit.faceIndex, 1);
  assertNear(hit.pointOnLine, new THREE.Vector3(), 1e-6);
  geometry.instanceCount = 1;
  stage.update();
  assert.equal(widthAtCentre(stage), 0);
});

test('A line that lies on a surface is picked, and one behind it is not', async (t) => {
  const [line, wall] = [new THREE.Line(geometryOf([0, -2, 0, 0, 2, 0])), quad(5)];
  const stage = await Stage.of(t, wall, line);
  assert.equal(stage.objectAt(), line);
  line.position.z = -0.01;
  stage.update();
  assert.equal(stage.objectAt(), wall);
});

test('A radius finds the point nearest on screen, or with frontmost in depth', async (t) => {
  const points = new THREE.Points(geometryOf([0.33, 0, 0, 0, 0.3, 3]), dots({ size: 1 }));
  const { picker } = await Stage.of(t, points);
  assert.equal(picker.pick(CENTRE, { radius: 3 }), null);
  assert.equal(picker.pick(CENTRE, { radius: 8 }).index, 0);
  assert.equal(picker.pick(CENTRE, { radius: 8, frontmost: true }).index, 1);
});

test('In a cloud, a radius finds a point as near as any', async (t) => {
  const numbers = Array.from({ length: 180 }, (_, i) => (i % 3 < 2 ? random(-2, 2) : 0));
  const stage = await Stage.of(t, new THREE.Points(geometryOf(numbers), dots({ size: 1 })));
  const pixelOf = (index) => {
    const { x, y } = stage.screen(new THREE.Vector3().fromArray(numbers, 3 * index));
    return [Math.floor(x), Math.floor(y)];
  };
  for (let x = 40; x < 80; x++) {
    const offsetOf = (index) => Math.hypot(pixelOf(index)[0] - x, pixelOf(index)[1] - 33);
    const least = Math.min(...Array.from({ length: 60 }, (_, i) => offsetOf(i)));
    assert.equal(offsetOf(stage.picker.pick({ x: x + 0.5, y: 33.5 }, { radius: 20 }).index), least);
  }
});

test('A NaN or an index past the end breaks a strip there, and nowhere else', async (t) => {
  const broken = geometryOf([-3, 0, 0, -1, 0, 0, NaN, 0, 0, 1, 0, 0, 3, 0, 0]);
  const restarted = broken.clone().setIndex([0, 1, 65535, 3, 4]);
  for (const geometry of [broken, restarted]) {
    const { picker } = await Stage.of(t, new THREE.Line(geometry));
    const indices = [35, 60, 85].map((x) => picker.pick({ x, y: CENTRE.y })?.index);
    assert.deepEqual(indices, [0, undefined, 3]);
  }
});
