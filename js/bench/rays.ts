// The rows in which a click meets a mesh.
import * as THREE from 'three';
import { CENTER, MeshBVH, SAH, acceleratedRaycast } from 'three-mesh-bvh';
import { memoryUsage } from 'underpick';
import type { Figures, Pixel } from './rig.js';
import { Rig, demand, demandSame, milliseconds, pixels, random, rounds } from './rig.js';

const TRIANGLES = 1_000_000;

function knot(): THREE.BufferGeometry {
  return new THREE.TorusKnotGeometry(1, 0.4, TRIANGLES / 500, 250);
}

function accelerated(geometry: THREE.BufferGeometry): THREE.Mesh {
  return Object.assign(new THREE.Mesh(geometry), { raycast: acceleratedRaycast });
}

/** Times one click by each, in which ours also looks for what has changed. */
function clickAfterChange(rig: Rig, at: Pixel, peer: () => THREE.Intersection | undefined) {
  let ourHit: THREE.Intersection | null = null;
  let peerHit: THREE.Intersection | undefined;
  const times = [
    milliseconds(() => {
      rig.picker.update();
      ourHit = rig.picker.pick(at);
    }),
    milliseconds(() => (peerHit = peer())),
  ];
  demandSame(ourHit, peerHit);
  return times;
}

export async function firstPick(): Promise<Figures> {
  const model = knot();
  const rig = await Rig.of(5);
  const places = pixels(100, 0.3).filter((at, i) => i < 20 && rig.cast(at, new THREE.Mesh(model)));
  return rounds(5, 'ms', (i) => {
    const at = places[i % places.length];
    const theirs = accelerated(model.clone());
    rig.scene.add(new THREE.Mesh(model.clone()));
    const times = clickAfterChange(rig, at, () => {
      theirs.geometry.boundsTree = new MeshBVH(theirs.geometry, { strategy: CENTER });
      return rig.cast(at, theirs);
    });
    rig.scene.clear();
    rig.picker.update();
    return times;
  });
}

export async function ray(): Promise<Figures> {
  const rig = await Rig.of(5, new THREE.Mesh(knot()));
  const theirs = accelerated(knot());
  theirs.geometry.boundsTree = new MeshBVH(theirs.geometry, { strategy: SAH });
  await rig.rest();
  const places = pixels(20_000, 0.35);
  for (const at of places) demandSame(rig.picker.pick(at), rig.cast(at, theirs));
  const each = (click: (at: Pixel) => unknown) =>
    (1000 / places.length) *
    milliseconds(() => {
      for (const at of places) click(at);
    });
  return rounds(9, 'us', () => [
    each((at) => rig.picker.pick(at)),
    each((at) => rig.cast(at, theirs)),
  ]);
}

/** Beyond what three.js holds itself. */
export async function meshBytes(): Promise<Figures> {
  const rig = await Rig.of(5);
  const before = memoryUsage().used;
  rig.scene.add(new THREE.Mesh(knot()));
  rig.picker.update();
  await rig.rest();
  const { roots } = MeshBVH.serialize(new MeshBVH(knot(), { strategy: SAH }));
  const peer = roots.reduce((sum, root) => sum + root.byteLength, 0) / TRIANGLES;
  return { ours: (memoryUsage().used - before) / TRIANGLES, peer, unit: 'B/tri' };
}

export async function skinned(): Promise<Figures> {
  const [boneCount, height] = [40, 4];
  const geometry = new THREE.CylinderGeometry(0.6, 0.6, height, 100, 250, true);
  const joints: number[] = [];
  const weights: number[] = [];
  for (let i = 0; i < geometry.attributes.position.count; i++) {
    const along = (geometry.attributes.position.getY(i) / height + 0.5) * (boneCount - 1);
    const joint = Math.min(Math.floor(along), boneCount - 2);
    joints.push(joint, joint + 1, 0, 0);
    weights.push(joint + 1 - along, along - joint, 0, 0);
  }
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  const mesh = new THREE.SkinnedMesh(geometry);
  const bones = Array.from({ length: boneCount }, () => new THREE.Bone());
  bones.forEach((bone, i) => {
    bone.position.y = i ? height / (boneCount - 1) : -height / 2;
    (i ? bones[i - 1] : mesh).add(bone);
  });
  mesh.bind(new THREE.Skeleton(bones));
  // It holds every pose, so that three.js need not skin the mesh a second time to bound it.
  mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 2 * height);
  const rig = await Rig.of(6, mesh);
  const places = pixels(61, 0.08);
  return rounds(places.length, 'ms', (i) => {
    for (const bone of bones) bone.rotation.set(random(-0.05, 0.05), 0, random(-0.05, 0.05));
    mesh.updateMatrixWorld();
    return clickAfterChange(rig, places[i], () => rig.cast(places[i], mesh));
  });
}

export async function instanced(): Promise<Figures> {
  const mesh = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(0.6), undefined, 100_000);
  // As above, so that three.js need not bound the instances after each move.
  mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 100);
  const matrix = new THREE.Matrix4();
  const scatter = () => {
    for (let i = 0; i < mesh.count; i++) {
      matrix.makeRotationY(random(0, 6));
      mesh.setMatrixAt(i, matrix.setPosition(random(-50, 50), random(-50, 50), random(-50, 50)));
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
  scatter();
  const rig = await Rig.of(200, mesh);
  const places = pixels(41, 0.2);
  demand(
    places.some((at) => rig.picker.pick(at)),
    'no click meets an instance',
  );
  return rounds(places.length, 'ms', (i) => {
    scatter();
    return clickAfterChange(rig, places[i], () => rig.cast(places[i], mesh));
  });
}
