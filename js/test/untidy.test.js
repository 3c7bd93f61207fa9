// What three.js puts up with, and what is drawn otherwise than the Raycaster thinks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { ALL, CENTRE, Stage, arm, at, basic, batch, crowd, geometryOf } from './support.js';
import { assertNear, knot, morphed, quad, sleep } from './support.js';

const ZERO = new THREE.Matrix4().multiplyScalar(0);
const BAD_MATRICES = [
  ZERO,
  new THREE.Matrix4().makeScale(0, 0, 0),
  ZERO.clone().multiplyScalar(NaN),
];

test('A vertex that is not finite loses its own triangles, until it is mended', async (t) => {
  const mesh = knot(basic({ side: THREE.DoubleSide }));
  const stage = await Stage.of(t, mesh);
  const faces = () => [...stage.picker.selectElements(ALL, 'faces', { through: true })[0].indices];
  const [all, picture] = [faces(), stage.assertAgrees()];
  const { attributes, index } = mesh.geometry;
  const [vertex, x] = [20, attributes.position.getX(20)];
  const sound = all.filter(
    (face) => !index.array.subarray(3 * face, 3 * face + 3).includes(vertex),
  );
  for (const value of [NaN, Infinity, 1e30, x]) {
    attributes.position.setX(vertex, value).needsUpdate = true;
    stage.update();
    assert.deepEqual(faces(), value === x ? all : sound);
    const hit = stage.picker.pick({ x: 45, y: 40 });
    assert.deepEqual([hit.face.a], [index.getX(3 * hit.faceIndex)]);
  }
  assert.deepEqual(stage.compare(), picture);
});

test('A matrix that is zero or NaN hides its object, until it is mended', async (t) => {
  for (const object of [quad(), crowd(20), crowd(300), batch(), arm(), new THREE.Sprite()]) {
    const stage = await Stage.of(t, object);
    const count = stage.picker.select(ALL).length;
    object.matrixAutoUpdate = false;
    for (const matrix of BAD_MATRICES) {
      object.matrix.copy(matrix);
      stage.update();
      assert.deepEqual(stage.picker.select(ALL), []);
      object.matrix.identity();
      stage.update();
      assert.ok(count > 0 && stage.picker.select(ALL).length === count);
    }
  }
});

test('An instance with such a matrix is hidden, and the rest are not', async (t) => {
  for (const mesh of [crowd(20), crowd(300), batch()]) {
    const stage = await Stage.of(t, mesh);
    const copies = () =>
      stage.picker.select(ALL, { through: true }).map((it) => it.instanceId ?? it.batchId);
    const before = copies();
    BAD_MATRICES.forEach((matrix, i) => mesh.setMatrixAt(before[i], matrix));
    if (mesh.isInstancedMesh) mesh.instanceMatrix.needsUpdate = true;
    stage.update();
    assert.deepEqual(copies(), before.slice(3));
    await sleep(250);
    assert.deepEqual(copies(), before.slice(3));
  }
});

test('Empty and unfinished objects are passed over', async (t) => {
  const [onGpu, short, unbound, badSkin] = [quad(), quad(), arm(), morphed(arm(), true)];
  onGpu.geometry.setAttribute('position', new THREE.GLBufferAttribute({}, 5126, 3, 4, 4));
  short.geometry.setIndex([0, 1]);
  unbound.skeleton = undefined;
  badSkin.geometry.attributes.skinIndex.setX(0, 200);
  badSkin.geometry.attributes.skinWeight.setX(1, NaN);
  badSkin.morphTargetInfluences[0] = NaN;
  badSkin.skeleton.bones[2].position.x = NaN;
  const wall = at(quad(), 0, 0, -5);
  const empties = [new THREE.Mesh(), new THREE.Line(), new THREE.Points(geometryOf([])), crowd(0)];
  const others = [
    new THREE.BatchedMesh(1, 3),
    quad(2, []),
    new THREE.Mesh(geometryOf(Array(9).fill(NaN))),
  ];
  const aside = [at(unbound, 3, 0, 0), at(badSkin, -4, 0, 0)];
  const stage = await Stage.of(t, ...empties, ...others, onGpu, short, ...aside, wall);
  assert.equal(stage.objectAt(), wall);
  assert.deepEqual(
    new Set(stage.picker.select(ALL).map((it) => it.object)),
    new Set([wall, ...aside]),
  );
});

test('A mesh is still picked once its arrays are dropped after upload', async (t) => {
  const mesh = knot();
  const stage = await Stage.of(t, mesh);
  const { faceIndex } = stage.picker.pick({ x: 45, y: 40 });
  for (const it of [mesh.geometry.index, ...Object.values(mesh.geometry.attributes)])
    it.array = null;
  stage.update();
  assert.equal(stage.picker.pick({ x: 45, y: 40 }).faceIndex, faceIndex);
});

test('A skinned mesh whose geometry was just swapped is picked as it was drawn', async (t) => {
  const mesh = arm();
  const stage = await Stage.of(t, mesh);
  const { faceIndex, uv } = stage.picker.pick(CENTRE);
  mesh.geometry = new THREE.BufferGeometry();
  const hit = stage.picker.pick(CENTRE);
  assert.deepEqual([hit.faceIndex, hit.uv], [faceIndex, uv]);
});

test('A flattened mesh is picked', async (t) => {
  const mesh = quad();
  mesh.scale.z = 0;
  assert.equal((await Stage.of(t, mesh)).objectAt(), mesh);
});

test('An orthographic camera picks behind itself if its near plane is there', async (t) => {
  const stage = await Stage.of(t, at(quad(), 0, 0, 50), quad());
  stage.picker.camera = new THREE.OrthographicCamera(-3, 3, 2, -2, -100, 100);
  assertNear(stage.picker.pick(CENTRE).point, new THREE.Vector3(0, 0, 50), 1e-5);
});

test('In one plane, what is drawn later or has a polygon offset wins', async (t) => {
  const [first, second] = [quad(), quad(3)];
  const stage = await Stage.of(t, first, second);
  const steps = [
    [() => (second.renderOrder = 1), second],
    [() => (first.renderOrder = 2), first],
    [() => (second.material.transparent = true), second],
    [() => Object.assign(first.material, { polygonOffset: true, polygonOffsetFactor: -1 }), first],
  ];
  for (const [change, winner] of steps) {
    change();
    stage.update();
    assert.equal(stage.objectAt(), winner);
  }
});

test('What ignores depth is in front, unless it is drawn first', async (t) => {
  const [gizmo, wall] = [at(quad(2, basic({ depthTest: false })), 0, 0, -3), quad()];
  const stage = await Stage.of(t, gizmo, wall);
  assert.equal(stage.objectAt(), gizmo);
  gizmo.renderOrder = -1;
  stage.update();
  assert.equal(stage.objectAt(), wall);
});

test('A raycast that finds nothing opts out, and one that returns false its children too', async (t) => {
  const [parent, child, wall] = [at(quad(), 0, 0, 2), at(quad(), 0, 0, -1), quad()];
  const stage = await Stage.of(t, parent.add(child), wall);
  for (const [raycast, expected] of [
    [() => null, child],
    [() => false, wall],
    [THREE.Mesh.prototype.raycast, parent],
  ]) {
    parent.raycast = raycast;
    stage.update();
    assert.equal(stage.objectAt(), expected);
  }
});

test('A mesh that three-mesh-bvh accelerates still has elements', async (t) => {
  const mesh = Object.assign(knot(), { raycast: acceleratedRaycast });
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
  const stage = await Stage.of(t, mesh);
  assert.equal(stage.picker.selectElements(ALL, 'faces').length, 1);
});

test('A level of detail is picked while it is the one that shows', async (t) => {
  const [fine, coarse] = [quad(), quad()];
  const lod = new THREE.LOD().addLevel(fine, 0).addLevel(coarse, 20);
  const stage = await Stage.of(t, lod);
  for (const [z, expected] of [
    [8, fine],
    [30, coarse],
    [8, fine],
  ]) {
    at(stage.camera, 0, 0, z).updateMatrixWorld();
    lod.update(stage.camera);
    stage.update();
    assert.equal(stage.objectAt(), expected);
  }
});

test('A cut-out follows its texture and its alphaTest', async (t) => {
  const map = new THREE.DataTexture(Uint8Array.of(0, 0, 0, 255, 0, 0, 0, 100), 2, 1);
  const leaf = quad(4, basic({ map, alphaTest: 0.5 }));
  const stage = await Stage.of(t, leaf, at(quad(9), 0, 0, -1));
  const assertHalves = (...expected) => {
    stage.update();
    assert.deepEqual(
      [50, 70].map((x) => stage.objectAt({ x, y: 40 }) === leaf),
      expected,
    );
  };
  assertHalves(true, false);
  leaf.material.alphaTest = 0.3;
  assertHalves(true, true);
  map.image.data[3] = 0;
  map.needsUpdate = true;
  assertHalves(false, true);
  leaf.material.opacity = 0.5;
  assertHalves(false, false);
  leaf.material.alphaTest = 0;
  assertHalves(true, true);
});

test('Too many clipping planes are refused at each query, until there are fewer', async (t) => {
  const mesh = quad();
  const stage = await Stage.of(t, mesh);
  mesh.material.clippingPlanes = Array(9).fill(
    new THREE.Plane(new THREE.Vector3(1, 0, 0), Infinity),
  );
  assert.throws(() => stage.update(), { status: 'UPK_BAD_CLIP_PLANES' });
  assert.throws(() => stage.objectAt(), { status: 'UPK_BAD_CLIP_PLANES' });
  mesh.material.clippingPlanes.pop();
  assert.equal(stage.objectAt(), mesh);
});
