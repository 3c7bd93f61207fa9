// The rows with a box, and with a radius.
import * as THREE from 'three';
import { CONTAINED, INTERSECTED, NOT_INTERSECTED } from 'three-mesh-bvh';
import { MeshBVH, ObjectBVH, PointsBVH, SAH } from 'three-mesh-bvh';
import type { Figures, Pixel } from './rig.js';
import { Rig, SIZE, demand, milliseconds, pixels, random, rounds } from './rig.js';

const corner = new THREE.Vector3();

function classify({ planes }: THREE.Frustum, { min, max }: THREE.Box3) {
  let verdict = CONTAINED;
  for (const plane of planes) {
    const { x, y, z } = plane.normal;
    corner.set(x > 0 ? max.x : min.x, y > 0 ? max.y : min.y, z > 0 ? max.z : min.z);
    if (plane.distanceToPoint(corner) < 0) return NOT_INTERSECTED;
    corner.set(x > 0 ? min.x : max.x, y > 0 ? min.y : max.y, z > 0 ? min.z : max.z);
    if (plane.distanceToPoint(corner) < 0) verdict = INTERSECTED;
  }
  return verdict;
}

/** By Sutherland and Hodgman's clipping, unless a corner settles it. */
function touches(frustum: THREE.Frustum, { a, b, c }: THREE.Triangle): boolean {
  if (frustum.containsPoint(a) || frustum.containsPoint(b) || frustum.containsPoint(c)) return true;
  let polygon = [a, b, c];
  for (const plane of frustum.planes) {
    const heights = polygon.map((point) => plane.distanceToPoint(point));
    if (heights.every((height) => height < 0)) return false;
    if (heights.every((height) => height >= 0)) continue;
    polygon = polygon.flatMap((point, i, all) => {
      const next = (i + 1) % all.length;
      const kept = heights[i] >= 0 ? [point] : [];
      if (heights[i] >= 0 === heights[next] >= 0) return kept;
      return [...kept, point.clone().lerp(all[next], heights[i] / (heights[i] - heights[next]))];
    });
  }
  return true;
}

/** From the world to the clip space of only these pixels. */
function narrowed(camera: THREE.PerspectiveCamera, from: Pixel, to: Pixel): THREE.Matrix4 {
  const part = camera.clone();
  part.setViewOffset(SIZE.width, SIZE.height, from.x, from.y, to.x - from.x, to.y - from.y);
  return part.projectionMatrix.multiply(camera.matrixWorldInverse);
}

export async function box(call: 'select' | 'selectObjects'): Promise<Figures> {
  const geometry = new THREE.SphereGeometry(0.7, 16, 12);
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const group = new THREE.Group();
  for (let i = 0; i < 10_000; i++) {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(random(-80, 80), random(-45, 45), random(-20, 20));
    mesh.rotation.set(random(0, 6), random(0, 6), 0);
    group.add(mesh);
  }
  const rig = await Rig.of(120, group);
  rig.picker.setStill(group);
  rig.picker.update();
  const [triangles, objects] = [new MeshBVH(geometry.clone()), new ObjectBVH(group)];
  await rig.rest();

  const [from, to] = [0.25, 0.75].map((it) => ({ x: it * SIZE.width, y: it * SIZE.height }));
  const toClip = narrowed(rig.camera, from, to);
  const [frustum, local, matrix] = [new THREE.Frustum(), new THREE.Frustum(), new THREE.Matrix4()];
  const sphere = new THREE.Sphere(new THREE.Vector3(), geometry.parameters.radius);
  const meshTouches = (mesh: THREE.Object3D) => {
    sphere.center.setFromMatrixPosition(mesh.matrixWorld);
    if (!frustum.intersectsSphere(sphere)) return false;
    if (frustum.planes.every((plane) => plane.distanceToSphere(sphere) > 0)) return true;
    local.setFromProjectionMatrix(matrix.multiplyMatrices(toClip, mesh.matrixWorld));
    return triangles.shapecast({
      intersectsBounds: (bounds) => classify(local, bounds),
      intersectsTriangle: (triangle, _, contained) => contained || touches(local, triangle),
    });
  };
  const peer = () => {
    const found: THREE.Object3D[] = [];
    frustum.setFromProjectionMatrix(toClip);
    objects.shapecast({
      intersectsBounds: (bounds) => classify(frustum, bounds),
      intersectsObject: (object, _, contained) => {
        if (contained || meshTouches(object)) found.push(object);
      },
    });
    return found;
  };
  const ours = () => {
    rig.picker.update();
    return rig.picker[call]({ from, to }, { through: true, tiny: true });
  };
  const theirs = new Set(peer());
  const same = ours().length === theirs.size && ours().every((hit) => theirs.has(hit.object));
  demand(same && theirs.size > 1000, 'the peer selects other meshes');
  return rounds(101, 'ms', () => [milliseconds(ours), milliseconds(peer)]);
}

export async function cloud(): Promise<Figures> {
  const radius = 5;
  const positions = new Float32Array(3 * 2_000_000);
  for (let i = 0; i < positions.length; i += 3) {
    const [x, y] = [random(-80, 80), random(-45, 45)];
    positions.set([x, y, 6 * Math.sin(x / 7) * Math.cos(y / 5) + random(-0.5, 0.5)], i);
  }
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  const material = new THREE.PointsMaterial({ size: 1, sizeAttenuation: false });
  const rig = await Rig.of(100, new THREE.Points(geometry, material));
  const tree = new PointsBVH(geometry.clone(), { strategy: SAH });
  await rig.rest();

  const { camera } = rig;
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const pixelAngle = 2 / (SIZE.height * camera.projectionMatrix.elements[5]);
  const grown = new THREE.Box3();
  const offsetOf = (point: THREE.Vector3, at: Pixel) => {
    const { x, y } = corner.copy(point).applyMatrix4(toClip);
    const across = ((1 + x) * SIZE.width) / 2 - at.x;
    const down = ((1 - y) * SIZE.height) / 2 - at.y;
    return Math.sqrt(across * across + down * down);
  };
  // A cone around the ray, which narrows to the nearest point so far.
  const peer = (at: Pixel) => {
    const { ray } = rig.aim(at);
    let nearest = radius;
    tree.shapecast({
      boundsTraverseOrder: (bounds) => ray.distanceSqToPoint(bounds.getCenter(corner)),
      intersectsBounds: (bounds) => {
        const farthest = bounds.distanceToPoint(ray.origin) + bounds.getSize(corner).length();
        return ray.intersectsBox(
          grown.copy(bounds).expandByScalar(nearest * pixelAngle * farthest),
        );
      },
      intersectsPoint: (point) => {
        nearest = Math.min(nearest, offsetOf(point, at));
      },
    });
    return nearest;
  };
  const places = pixels(2000, 0.4);
  for (const at of places) {
    const index = rig.picker.pick(at, { radius })?.index;
    const point = new THREE.Vector3().fromArray(positions, 3 * (index ?? 0));
    const offset = index === undefined ? radius : offsetOf(point, at);
    // Ours goes by the pixel in which a point is drawn, whose centre may be half a diagonal off.
    demand(Math.abs(offset - peer(at)) <= Math.SQRT2, 'the peer finds a nearer point');
  }
  const each = (click: (at: Pixel) => unknown) =>
    (1000 / places.length) *
    milliseconds(() => {
      for (const at of places) click(at);
    });
  return rounds(9, 'us', () => [each((at) => rig.picker.pick(at, { radius })), each(peer)]);
}
