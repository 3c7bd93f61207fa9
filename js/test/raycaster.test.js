// Every kind of surface, before and after every kind of change, against three.js's Raycaster.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as THREE from 'three';
import { Stage, arm, at, basic, batch, crowd, knot, morphed, quad } from './support.js';
import { random, randomMatrix, scatter, sleep } from './support.js';

function interleaved() {
  const mesh = knot();
  const { position, uv } = mesh.geometry.attributes;
  const store = new THREE.InterleavedBuffer(new Float32Array(6 * position.count), 6);
  const own = { uv: [2, 0], position: [3, 3] };
  for (const [name, [size, offset]] of Object.entries(own)) {
    const [from, to] = [
      { position, uv }[name],
      new THREE.InterleavedBufferAttribute(store, size, offset),
    ];
    for (let i = 0; i < from.count * size; i++)
      to.setComponent(Math.floor(i / size), i % size, from.array[i]);
    mesh.geometry.setAttribute(name, to);
  }
  return mesh;
}

function normalised() {
  const mesh = knot();
  const { position, uv } = mesh.geometry.scale(0.3, 0.3, 0.3).attributes;
  const small = new THREE.Int16BufferAttribute(position.array.length, 3, true);
  for (let i = 0; i < position.count; i++) {
    small.setXYZ(i, position.getX(i), position.getY(i), position.getZ(i));
  }
  const uv1 = new THREE.Uint8BufferAttribute(
    uv.array.map((it) => 255 * it),
    2,
    true,
  );
  mesh.geometry.setAttribute('position', small).setAttribute('uv1', uv1);
  mesh.scale.setScalar(3);
  return mesh;
}

function grouped(mesh) {
  const sides = [THREE.FrontSide, THREE.FrontSide, THREE.BackSide, THREE.DoubleSide];
  mesh.material = [...sides.map((side) => basic({ side })), basic({ visible: false })];
  const { geometry } = mesh;
  const fifth = 3 * Math.floor((geometry.index ?? geometry.attributes.position).count / 15);
  geometry.clearGroups();
  for (let i = 0; i < 5; i++) geometry.addGroup(i * fifth, i < 4 ? fifth : Infinity, (i + 3) % 5);
  return mesh;
}

function sprites(sizeAttenuation) {
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ sizeAttenuation, rotation: 0.4 }));
  sprite.center.set(0.3, 0.6);
  sprite.scale.set(4, 3, 1).multiplyScalar(sizeAttenuation ? 1 : 0.3);
  return sprite;
}

class Ball extends THREE.Object3D {
  raycast({ ray }, hits) {
    const sphere = new THREE.Sphere(new THREE.Vector3(), 2).applyMatrix4(this.matrixWorld);
    const point = ray.intersectSphere(sphere, new THREE.Vector3());
    if (point) hits.push({ distance: point.distanceTo(ray.origin), point, object: this });
  }
}

const unindexed = () => new THREE.Mesh(knot().geometry.toNonIndexed(), basic());

const KINDS = {
  'a mesh': knot,
  'a mesh with no index': unindexed,
  'a mesh of few triangles': () => new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3), basic()),
  'a mesh with groups': () => grouped(knot()),
  'a mesh with groups and no index': () => grouped(unindexed()),
  'an interleaved mesh': interleaved,
  'a normalised mesh': normalised,
  'a mesh with relative morphs': () => morphed(knot(), true),
  'a mesh with absolute morphs': () => morphed(knot(), false),
  'a skinned mesh': arm,
  'a skinned mesh with morphs': () => morphed(arm(), true),
  'a few instances': () => crowd(20),
  'many instances': () => crowd(300),
  'many instances with groups': () => grouped(crowd(260)),
  'a batch': batch,
  'a batch with no index': () => batch(basic(), false),
  'a sprite': () => sprites(true),
  'a sprite of constant size': () => sprites(false),
  'an object with its own raycast': () => new Ball(),
};

const any = () => true;
const isMesh = (it) => it.isMesh;
const isPlain = (it) => it.isMesh && !it.isBatchedMesh;
const materialsOf = (it) => [it.material].flat();

function squash(attribute) {
  for (let i = 0; i < attribute.count; i++) attribute.setY(i, 0.8 * attribute.getY(i) + 0.05);
  attribute.needsUpdate = true;
  return attribute;
}

function moveFar(by) {
  return (it, { camera }) => {
    for (const moved of [it.parent.parent, camera]) moved.position.addScalar(by);
  };
}

/** In order, each on top of those before: what it applies to, what it does, and if nothing moves. */
const CHANGES = {
  'is moved': [any, (it) => it.position.set(0.4, -0.3, 0.5)],
  'is turned and stretched by its parent': [
    any,
    ({ parent }) => parent.rotateY(0.5).rotateX(0.3).scale.set(1.2, 0.9, 1),
  ],
  'is mirrored': [any, (it) => (it.scale.x *= -1), 'same'],
  'is hidden by its grandparent': [any, (it) => (it.parent.parent.visible = false)],
  'is moved while hidden': [any, (it) => it.translateX(0.3), 'same'],
  'shows again': [any, (it) => (it.parent.parent.visible = true)],
  'is on another layer': [any, (it) => it.layers.set(31)],
  'is on a layer that the camera now sees': [any, (_, { camera }) => camera.layers.enable(31)],
  'is on no layer': [any, (it) => it.layers.disableAll()],
  'is on the first layer': [any, (it) => it.layers.set(0)],
  'is removed': [any, (it, stage) => (stage.holder = it.parent).remove(it)],
  'is added again': [any, (it, { holder }) => holder.add(it)],
  'has its vertices moved': [isMesh, (it) => squash(it.geometry.attributes.position)],
  'has a new position attribute': [
    (it) => isPlain(it) && !it.geometry.attributes.position.data,
    ({ geometry }) =>
      geometry.setAttribute('position', squash(geometry.attributes.position.clone())),
  ],
  'has its index rewritten': [
    (it) => isPlain(it) && it.geometry.index,
    ({ geometry: { index } }) => {
      index.array.reverse();
      index.needsUpdate = true;
    },
  ],
  'has a new index': [
    (it) => isPlain(it) && it.geometry.index,
    ({ geometry }) =>
      geometry.setIndex(
        new THREE.BufferAttribute(Uint32Array.from(geometry.index.array).reverse(), 1),
      ),
  ],
  'shows its back': [isMesh, (it) => materialsOf(it).forEach((m) => (m.side = THREE.BackSide))],
  'has a new material': [isMesh, (it) => (it.material = basic({ side: THREE.DoubleSide }))],
  'has its material hidden': [(it) => it.material, (it) => (it.material.visible = false)],
  'has its material shown': [(it) => it.material, (it) => (it.material.visible = true)],
  'has a draw range': [
    isPlain,
    ({ geometry }) => {
      const { count } = geometry.index ?? geometry.attributes.position;
      geometry.setDrawRange(3 * Math.floor(count / 9), 3 * Math.floor(count / 6));
    },
  ],
  'is drawn whole': [isPlain, ({ geometry }) => geometry.setDrawRange(0, Infinity)],
  'is given groups': [isPlain, grouped],
  'has a group changed': [
    isPlain,
    ({ geometry }) => (geometry.groups[0].materialIndex = 4),
    'same',
  ],
  'has one material again': [isPlain, (it) => (it.material = basic())],
  'has other morph weights': [
    (it) => it.morphTargetInfluences,
    (it) => (it.morphTargetInfluences[1] = 0.6),
  ],
  'has a morph target rewritten': [
    (it) => it.morphTargetInfluences,
    ({ geometry }) => squash(geometry.morphAttributes.position[1]),
  ],
  'is posed anew': [
    (it) => it.skeleton,
    ({ skeleton }) => skeleton.bones[1].rotation.set(0.4, 0, -0.5),
  ],
  'is detached from its skeleton': [
    (it) => it.skeleton,
    (it) => (it.bindMode = THREE.DetachedBindMode),
  ],
  'is attached again': [(it) => it.skeleton, (it) => (it.bindMode = THREE.AttachedBindMode)],
  'has all its instances moved': [(it) => it.isInstancedMesh, (it) => scatter(it, 0.8)],
  'has fewer instances': [(it) => it.isInstancedMesh, (it) => (it.count >>= 1)],
  'has instances moved': [
    (it) => it.isBatchedMesh,
    (it) => it.setMatrixAt(3, randomMatrix(0.5, 3)),
  ],
  'has an instance hidden': [(it) => it.isBatchedMesh, (it) => it.setVisibleAt(3, false)],
  'has an instance shown': [(it) => it.isBatchedMesh, (it) => it.setVisibleAt(3, true)],
  'has an instance reshaped': [(it) => it.isBatchedMesh, (it) => it.setGeometryIdAt(3, 0)],
  'has an instance deleted': [(it) => it.isBatchedMesh, (it) => it.deleteInstance(3)],
  'has a geometry deleted': [(it) => it.isBatchedMesh, (it) => it.deleteGeometry(0).optimize()],
  'has grown': [
    (it) => it.isBatchedMesh,
    (it) => {
      it.setInstanceCount(400);
      for (let i = 0; i < 20; i++) it.setMatrixAt(it.addInstance(1), randomMatrix(2, 1.5));
    },
  ],
  'is turned on screen': [(it) => it.isSprite, (it) => (it.material.rotation = -1)],
  'has another centre': [(it) => it.isSprite, (it) => it.center.set(0.7, 0.4)],
  'has another geometry': [
    (it) => isPlain(it) && !it.skeleton,
    (it) => (it.geometry = new THREE.IcosahedronGeometry(it.isInstancedMesh ? 0.8 : 1.9)),
  ],
  'is disposed of, and so uploaded again': [isPlain, (it) => it.geometry.dispose(), 'same'],
  'is seen from elsewhere': [any, (_, { camera }) => at(camera, 3, 2, 7).lookAt(0, 0, 0)],
  'is seen through a view offset': [
    any,
    (_, { camera }) => camera.setViewOffset(160, 110, 30, 10, 121, 81),
  ],
  'is seen at another size': [
    any,
    (_, { size }) => Object.assign(size, { width: 100, height: 90 }),
  ],
  'is far from the origin': [any, moveFar(3e7), 'same'],
  'is near it again': [any, moveFar(-3e7), 'same'],
  'is seen without perspective': [
    any,
    (_, stage) => {
      const camera = new THREE.OrthographicCamera(-3, 3.3, 2, -2.2, 0, 50);
      at(camera, 1, 2, 9).lookAt(0, 0, 0);
      stage.picker.camera = stage.camera = camera;
    },
  ],
};

describe('A pick is what the Raycaster finds', () => {
  for (const [kind, make] of Object.entries(KINDS)) {
    test(`on ${kind}, before and after each change`, async (t) => {
      THREE.MathUtils.seededRandom(7);
      const object = make();
      const stage = await Stage.of(t, new THREE.Group().add(new THREE.Group().add(object)));
      let before = stage.assertAgrees();
      for (const [name, [applies, change, mayLookSame]] of Object.entries(CHANGES)) {
        if (!applies(object)) continue;
        try {
          change(object, stage);
          stage.update();
          const after = stage.compare(5);
          if (!mayLookSame) assert.notDeepEqual(after, before, 'the change does not show');
          before = after;
        } catch (cause) {
          throw new Error(`after it ${name}`, { cause });
        }
      }
    });
  }

  test('among all kinds at once', async (t) => {
    const objects = Object.values(KINDS).map((make) => new THREE.Group().add(make()));
    for (const it of objects) it.applyMatrix4(randomMatrix(2.5, 0.6));
    (await Stage.of(t, ...objects)).assertAgrees();
  });

  test('through a long run of random changes to objects that share geometry', async (t) => {
    THREE.MathUtils.seededRandom(11);
    const one = (all) => all[Math.floor(random(0, all.length))];
    const geometries = [
      knot().geometry,
      new THREE.BoxGeometry(2, 2, 2),
      new THREE.SphereGeometry(2, 9, 7),
    ];
    const materials = [basic(), basic({ side: THREE.BackSide }), basic({ visible: false })];
    const groups = [0, 1, 2, 3].map(() => new THREE.Group());
    const objects = [crowd(260), crowd(4), batch(), arm(), ...[0, 1, 2, 3, 4, 5].map(() => knot())];
    const stage = await Stage.of(t, groups[0].add(groups[1]), groups[2], groups[3]);
    const { picker } = stage;
    const place = (it) => randomMatrix(2, 0.7).decompose(it.position, it.quaternion, it.scale);
    objects.forEach(place);
    const changes = [
      (it) => place(it),
      (it) => one(groups).add(it),
      (it) => one(groups).add(it),
      (it) => it.removeFromParent(),
      (it) => (it.visible = random(0, 1) < 0.8),
      (it) => (it.material = one(materials)),
      (it) => objects.indexOf(it) > 3 && (it.geometry = one(geometries)),
      (it) => it.isInstancedMesh && scatter(it, 0.5),
      () => one(geometries).rotateY(0.3),
      () => (one(groups).visible = random(0, 1) < 0.8),
      () => picker.setStill(one(groups), random(0, 1) < 0.6),
      () => one([stage.scene, groups[0], groups[2]]).add(groups[1]),
    ];
    let shown = 0;
    for (let round = 0; round < 400; round++) {
      const object = one(objects);
      one(changes)(object);
      stage.settle();
      // Looks that do not enter the still subtrees come between those that do.
      picker.update();
      if (round % 3) continue;
      picker.update(stage.scene);
      shown += stage.compare(9).length;
    }
    assert.ok(shown > 500, `only ${shown} pixels showed anything`);
  });

  test('before, while and after a large tree is built, and once the mesh deforms', async (t) => {
    const geometry = new THREE.TorusKnotGeometry(1.3, 0.5, 200, 40);
    const [mesh, twin] = [-1, 1].map((x) => at(new THREE.Mesh(geometry), x, 0, x));
    const stage = await Stage.of(t, mesh, twin);
    stage.picker.setStill(twin);
    for (const wait of [0, 1, 300, 0]) {
      assert.ok(stage.compare(11).length > 10);
      await sleep(wait);
      if (wait < 300) continue;
      squash(geometry.attributes.position);
      stage.update();
    }
  });

  test('once instances have rested, and then a few or all of them move', async (t) => {
    const mesh = crowd(1500);
    const stage = await Stage.of(t, mesh);
    const moveFew = () => {
      for (const i of [0, 700, 1499]) mesh.setMatrixAt(i, randomMatrix(1, 2));
      mesh.instanceMatrix.needsUpdate = true;
    };
    for (const change of [moveFew, () => scatter(mesh, 0.3), () => mesh.rotateZ(1), moveFew]) {
      await sleep(300);
      assert.ok(stage.compare(7).length > 10);
      change();
      stage.update();
      assert.ok(stage.compare(7).length > 10);
    }
  });

  test('where the near and far planes cut a mesh open', async (t) => {
    const stage = await Stage.of(t, knot(basic({ side: THREE.DoubleSide })), at(quad(9), 0, 0, -3));
    Object.assign(stage.camera, { near: 7.6, far: 9 }).updateProjectionMatrix();
    stage.assertAgrees();
  });

  test('whatever the clip space', async (t) => {
    const stage = await Stage.of(t, knot(), at(quad(5), 0, 0, -3));
    const expected = stage.assertAgrees();
    for (const coordinateSystem of [THREE.WebGPUCoordinateSystem, THREE.WebGLCoordinateSystem]) {
      for (const _reversedDepth of [true, false]) {
        Object.assign(stage.camera, { coordinateSystem, _reversedDepth }).updateProjectionMatrix();
        assert.deepEqual(stage.compare(), expected);
      }
    }
  });

  test('on a turned mesh whose vertices are far from their own origin', async (t) => {
    const [mesh, far] = [knot().rotateY(0.7), new THREE.Vector3(4e6, 0, 4e6)];
    mesh.geometry.translate(...far);
    const stage = await Stage.of(t, mesh);
    stage.camera.position.add(mesh.localToWorld(far));
    stage.update();
    stage.assertAgrees();
  });

  test('at any scale', async (t) => {
    for (const scale of [1e-6, 1e6]) {
      const stage = await Stage.of(t, knot());
      const expected = stage.picker.pick({ x: 45, y: 40 });
      stage.scene.scale.setScalar(scale);
      stage.camera.position.multiplyScalar(scale);
      Object.assign(stage.camera, { near: scale, far: 1e8 * scale }).updateProjectionMatrix();
      stage.update();
      assert.equal(stage.picker.pick({ x: 45, y: 40 }).faceIndex, expected.faceIndex);
    }
  });
});
