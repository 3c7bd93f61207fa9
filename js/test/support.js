// A stage to put things on, and three.js's Raycaster as the judge of what is picked there.
import assert from 'node:assert/strict';
import * as THREE from 'three';
import { createPicker } from 'underpick/three';

export const CENTRE = { x: 60.5, y: 40.5 };
export const ALL = { from: { x: -10, y: -10 }, to: { x: 1000, y: 1000 } };

export const random = (least, most) => least + (most - least) * THREE.MathUtils.seededRandom();
export const basic = (parameters) => new THREE.MeshBasicMaterial(parameters);
export const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

export function at(object, x, y, z) {
  object.position.set(x, y, z);
  return object;
}

export const quad = (size = 2, material = basic()) =>
  new THREE.Mesh(new THREE.PlaneGeometry(size, size), material);

export const knot = (material = basic()) =>
  new THREE.Mesh(new THREE.TorusKnotGeometry(1.3, 0.5, 24, 6), material);

export function geometryOf(numbers) {
  const positions = new THREE.Float32BufferAttribute(numbers, 3);
  return new THREE.BufferGeometry().setAttribute('position', positions);
}

export function randomMatrix(reach, size) {
  const place = new THREE.Vector3(...[1.4, 1, 1].map((it) => it * random(-reach, reach)));
  const turn = new THREE.Euler(random(0, 6), random(0, 6), 0);
  const scale = new THREE.Vector3(...[0, 0, 0].map(() => random(size / 2, size)));
  return new THREE.Matrix4().compose(place, new THREE.Quaternion().setFromEuler(turn), scale);
}

export function scatter(mesh, size) {
  for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, randomMatrix(2.5, size));
  mesh.instanceMatrix.needsUpdate = true;
  return mesh;
}

export function crowd(count, material = basic()) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, count);
  return scatter(mesh, 4 / Math.cbrt(count) / 2);
}

export function batch(material = basic(), indexed = true) {
  const mesh = new THREE.BatchedMesh(40, 4000, 8000, material);
  const shapes = [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.7, 8, 6)].map((it) =>
    mesh.addGeometry(indexed ? it : it.toNonIndexed(), 400, 600),
  );
  for (let i = 0; i < 20; i++) {
    mesh.setMatrixAt(mesh.addInstance(shapes[i % 2]), randomMatrix(2.2, 1.4));
  }
  return mesh;
}

/** A tube on three bones, bent. */
export function arm(material = basic()) {
  const geometry = new THREE.CylinderGeometry(0.8, 0.8, 4, 8, 8);
  const [joints, weights] = [[], []];
  for (let i = 0; i < geometry.attributes.position.count; i++) {
    const along = geometry.attributes.position.getY(i) / 2 + 1;
    const joint = Math.min(Math.floor(along), 1);
    joints.push(joint, joint + 1, 0, 0);
    weights.push(joint + 1 - along, along - joint, 0, 0);
  }
  geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  const mesh = new THREE.SkinnedMesh(geometry, material);
  const bones = [-2, 2, 2].map((y) => at(new THREE.Bone(), 0, y, 0));
  bones.forEach((bone, i) => (i ? bones[i - 1] : mesh).add(bone));
  mesh.bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 0.7;
  return mesh;
}

export function morphed(mesh, relative) {
  const { geometry } = mesh;
  geometry.morphTargetsRelative = relative;
  geometry.morphAttributes.position = [0, 1].map((axis) => {
    const own = geometry.attributes.position.array;
    const numbers = own.map((it, i) => (relative ? 0 : it) + (i % 3 === axis ? it / 2 + 0.3 : 0));
    return new THREE.BufferAttribute(numbers, 3);
  });
  mesh.updateMorphTargets();
  mesh.morphTargetInfluences = [0.8, -0.4];
  return mesh;
}

function isDrawn({ object, face }) {
  let shown = true;
  for (let it = object; it; it = it.parent) shown &&= it.visible;
  const { material } = object;
  return (
    shown && (Array.isArray(material) ? material[face.materialIndex] : material)?.visible !== false
  );
}

export function assertNear(ours, theirs, tolerance, what = 'a value') {
  const [a, b] = [ours, theirs].map((it) => it?.toArray?.() ?? [it]);
  const near = a.length === b.length && a.every((it, i) => Math.abs(it - b[i]) <= tolerance);
  assert.ok(near, `${what} is ${a}, not ${b}`);
}

export function assertSameHit(ours, theirs) {
  assert.deepEqual(Object.keys(ours).sort(), Object.keys(theirs).sort());
  assert.ok(ours.object === theirs.object, 'it is another object');
  for (const key of ['faceIndex', 'instanceId', 'batchId', 'index']) {
    assert.equal(ours[key], theirs[key], key);
  }
  for (const key of ['distance', 'point', 'uv', 'uv1', 'normal', 'barycoord']) {
    if (theirs[key]) assertNear(ours[key], theirs[key], 2e-3, key);
  }
  if (!theirs.face) return;
  assert.deepEqual({ ...ours.face, normal: 0 }, { ...theirs.face, normal: 0 });
  assertNear(ours.face.normal, theirs.face.normal, 2e-3, 'face.normal');
}

export const nameOf = (hit) => `${hit.object.id}/${hit.instanceId ?? hit.batchId ?? ''}`;
export const namesOf = (hits) => hits.map(nameOf).sort();

export class Stage {
  #bounded = false;
  scene = new THREE.Scene();
  size = { width: 121, height: 81 };
  camera = at(new THREE.PerspectiveCamera(45, 121 / 81, 0.5, 100), 0, 0, 8);

  /** The picker is disposed of when the test ends. */
  static async of(test, ...objects) {
    const stage = new Stage();
    for (const object of objects) stage.scene.add(object);
    stage.settle();
    stage.picker = await createPicker(stage.scene, stage.camera, stage.size);
    test.after(() => stage.picker.dispose());
    return stage;
  }

  /** As a frame would. */
  settle() {
    this.scene.updateMatrixWorld(true);
    this.camera.updateMatrixWorld(true);
    this.#bounded = false;
  }

  /** The Raycaster trusts old bounds, and under a shear even new ones are too small. */
  #bound() {
    this.scene.traverse((object) => {
      for (const it of [object.geometry, object]) {
        if (!it?.computeBoundingSphere) continue;
        it.computeBoundingSphere();
        it.boundingSphere.radius *= 1.2;
        it.boundingBox = null;
      }
    });
    this.#bounded = true;
  }

  update() {
    this.settle();
    this.picker.update();
  }

  screen(point) {
    const { x, y } = point.clone().project(this.camera);
    return { x: ((1 + x) * this.size.width) / 2, y: ((1 - y) * this.size.height) / 2 };
  }

  objectAt(place = CENTRE, options = undefined) {
    return this.picker.pick(place, options)?.object;
  }

  /** The Raycaster's hits at a pixel, less what is not drawn. */
  cast(x, y, threshold = 1) {
    const { camera, size } = this;
    if (!this.#bounded) this.#bound();
    const caster = new THREE.Raycaster();
    caster.layers.mask = camera.layers.mask;
    caster.params.Line.threshold = caster.params.Points.threshold = threshold;
    const ndc = new THREE.Vector2((2 * x + 1) / size.width - 1, 1 - (2 * y + 1) / size.height);
    caster.setFromCamera(ndc, camera);
    return caster.intersectObject(this.scene).filter((hit) => {
      const depth = -hit.point.clone().applyMatrix4(camera.matrixWorldInverse).z;
      return isDrawn(hit) && depth >= camera.near && depth <= camera.far;
    });
  }

  /** Compares a lattice of pixels, and returns what each showed. */
  compare(step = 4) {
    const picture = [];
    for (let y = 1; y < this.size.height; y += step) {
      for (let x = 1 + (y % step); x < this.size.width; x += step) {
        const [ours, theirs] = [this.picker.pick({ x: x + 0.9, y: y + 0.1 }), this.cast(x, y)];
        assert.equal(ours !== null, theirs.length > 0, `whether (${x}, ${y}) is a hit`);
        if (!ours) continue;
        // On an edge, either of its faces is right.
        const tied = theirs.filter((it) => it.distance - theirs[0].distance < 1e-5);
        const twin = tied.find(
          (it) => nameOf(it) === nameOf(ours) && it.faceIndex === ours.faceIndex,
        );
        assertSameHit(ours, twin ?? theirs[0]);
        picture.push(`${x} ${y} ${nameOf(ours)} ${ours.faceIndex} ${ours.distance.toFixed(3)}`);
      }
    }
    return picture;
  }

  assertAgrees() {
    const picture = this.compare();
    assert.ok(picture.length >= 10, `only ${picture.length} pixels show anything`);
    return picture;
  }
}
