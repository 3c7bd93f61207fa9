// The entry point `underpick`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BLOCKER, Scene, Sprites, UnderpickError, init, memoryUsage } from 'underpick';

const view = {
  width: 100,
  height: 100,
  projection: [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.01, 0, 0, 0, 0, 1],
  clip: 'webgl',
};
const centre = { at: { x: 50, y: 50 } };
const everywhere = { from: { x: 0, y: 0 }, to: { x: 100, y: 100 } };
const square = { positions: [-5, -5, 0, 5, -5, 0, 5, 5, 0, -5, 5, 0], indices: [0, 1, 2, 0, 2, 3] };
const place = (z, x = 0) => ({ x, y: 0, z });
const ids = ({ hits }) => hits.map(({ id }) => id);
const leftHalf = { data: [255, 0], width: 2, height: 1, format: 'alpha' };

function made(t, Kind) {
  const it = new Kind();
  t.after(() => it.dispose());
  return it;
}

test('Nothing can be made before init', async () => {
  assert.throws(() => new Scene(), /await init\(\)/);
  await init();
});

test('A scene answers points, areas and rays, with ids up to 2^53 - 1', (t) => {
  const scene = made(t, Scene);
  const big = Number.MAX_SAFE_INTEGER;
  const instance = scene.addInstance({
    geometry: scene.addGeometry(square),
    id: big,
    position: place(-5),
  });
  const ball = scene.addGeometry({ type: 'sphere', radius: 1 });
  scene.addInstance({ geometry: ball, id: 7, position: place(-9), layers: 2 });

  const [hit] = scene.pick(view, { at: { x: 60, y: 50 } }).hits;
  assert.deepEqual(
    [hit.id, hit.instance, hit.primitive, hit.pixel],
    [big, instance, 0, { x: 60, y: 50 }],
  );
  assert.ok(Math.abs(hit.position.x - 2.1) < 1e-6 && Math.abs(hit.distance - 5) < 1e-6);
  assert.equal(hit.normal.z, 1);
  assert.deepEqual(ids(scene.pick(view, everywhere)), [big]);
  assert.deepEqual(ids(scene.pick(view, { brush: centre.at, radius: 5, through: true })), [7, big]);
  assert.deepEqual(ids(scene.pick(view, { ...centre, layers: 2 })), [7]);
  const ray = { origin: place(0), direction: place(-1) };
  assert.deepEqual(ids(scene.pick(null, { ray, ignore: big })), [7]);
  assert.deepEqual(ids(scene.pick(null, { ray: { ...ray, range: 4 } })), []);
  scene.moveInstance(instance, { position: place(-20) });
  assert.deepEqual(ids(scene.pick(view, { ...centre, through: true })), [7, big]);
  scene.setClipPlanes([{ at: place(-15), normal: place(-1) }]);
  assert.deepEqual(ids(scene.pick(view, centre)), [big]);
});

test('A scene has blockers, cut-outs, elements and snapping', (t) => {
  const scene = made(t, Scene);
  const uvs = [0, 1, 1, 1, 1, 0, 0, 0];
  const cut = scene.addGeometry({ ...square, uvs, mask: scene.addMask(leftHalf) });
  scene.addInstance({ geometry: cut, id: BLOCKER, position: place(-1, -1) });
  scene.addInstance({ geometry: scene.addGeometry(square), id: 1, position: place(-2) });
  const blocked = scene.pick(view, { at: { x: 35, y: 50 } });
  assert.deepEqual([blocked.hits, blocked.blocker.id], [[], BLOCKER]);
  assert.deepEqual(ids(scene.pick(view, { at: { x: 60, y: 50 } })), [1]);
  const { elements } = scene.pick(view, { ...everywhere, elements: 'edges', through: true });
  assert.deepEqual([...elements[0].numbers], [0, 1, 0, 2, 0, 3, 1, 2, 2, 3]);
  const [snap] = scene.pick(view, { at: { x: 73, y: 27 }, radius: 5, snap: ['vertex'] }).hits;
  assert.deepEqual([snap.snap, snap.vertices], ['vertex', [2, 2]]);
});

test("A failure throws the status's sentence, and changes nothing", (t) => {
  const scene = made(t, Scene);
  const geometry = scene.addGeometry(square);
  const instance = scene.addInstance({ geometry, id: 1, position: place(-1) });
  const refusals = {
    UPK_BAD_INDEX: () => scene.addGeometry({ ...square, indices: [0, 1, 9] }),
    UPK_BAD_VERTEX: () => scene.setPositions(geometry, Array(12).fill(NaN)),
    UPK_IN_USE: () => scene.removeGeometry(geometry),
    UPK_STALE_HANDLE: () => scene.removeInstance(geometry),
    UPK_NO_CLIP: () => scene.pick({ ...view, clip: undefined }, centre),
    UPK_BAD_ENUM: () => scene.addGeometry({ type: 'cone' }),
  };
  for (const [status, call] of Object.entries(refusals)) {
    assert.throws(call, (error) => error instanceof UnderpickError && error.status === status);
    assert.throws(call, { message: /^\w+( \S+){3,}/ });
  }
  assert.throws(() => scene.addInstance({ geometry, id: 0.5 }), /whole number/);
  assert.throws(() => scene.addGeometry({ ...square, uvs: [0, 0] }), /two in any uvs/);
  assert.throws(() => scene.moveInstance(instance, { transform: [1] }), /16 numbers/);
  assert.throws(() => scene.addMask({ ...leftHalf, height: 9 }), /needs 18 bytes/);
  assert.deepEqual(ids(scene.pick(view, centre)), [1]);
  scene.setPositions(
    geometry,
    square.positions.map((it) => it + 6),
  );
  assert.deepEqual(ids(scene.pick(view, centre)), []);
  scene.dispose();
  assert.throws(() => scene.pick(view, centre), /disposed/);
});

test('An answer is whole after memory has grown, and dispose frees all', (t) => {
  const scene = made(t, Scene);
  scene.addInstance({ geometry: scene.addGeometry(square), id: 1, position: place(-1) });
  const ask = () => scene.pick(view, { ...everywhere, elements: 'vertices' });
  const [answer, before] = [ask(), memoryUsage()];
  const other = new Scene();
  other.addGeometry({ type: 'points', positions: new Float32Array(3e6).map((_, i) => i) });
  assert.ok(memoryUsage().reserved > before.reserved);
  assert.deepEqual([...answer.elements[0].numbers], [0, 1, 2, 3]);
  assert.deepEqual(ask(), answer);
  other.dispose();
  // The allocator keeps a few bytes about the memory that it gained.
  assert.ok(memoryUsage().used - before.used < 16);
});

test('Sprites are picked by their masks, flips, shapes and order', (t) => {
  const sprites = made(t, Sprites);
  const flat = { width: 100, height: 100 };
  const idAt = (x, y) => sprites.pick(flat, { at: { x, y } }).hits[0]?.id;
  const [rect, mask] = [{ x: 0, y: 0, width: 20, height: 20 }, sprites.addMask(leftHalf)];
  sprites.add({ id: 1, rect, mask, order: 1 });
  sprites.add({ id: 2, rect, ellipse: true });
  sprites.add({ id: 3, rect, mask, flipX: true, transform: [1, 0, 0, 1, 50, 0] });
  sprites.add({ id: 4, rect: { ...rect, y: 50 }, mask, degrees: 90 });
  const places = [
    [5, 10],
    [15, 10],
    [19, 0],
    [55, 5],
    [65, 5],
    [15, 55],
    [5, 65],
  ];
  assert.deepEqual(
    places.map((it) => idAt(...it)),
    [1, 2, undefined, undefined, 3, 4, undefined],
  );
  const lasso = [everywhere.from, { x: 40, y: 0 }, { x: 0, y: 40 }];
  assert.deepEqual(ids(sprites.pick(flat, { lasso })), [1, 2]);
  sprites.clear();
  assert.equal(idAt(5, 10), undefined);
});
