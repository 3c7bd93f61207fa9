// Shows what was picked: tints in the scene, and lines and words over it.
import * as THREE from 'three';
import type { Selected, SelectedElements } from 'underpick/three';

interface Point {
  x: number;
  y: number;
}

const colour = { color: 0xffa010, transparent: true, opacity: 0.7, depthWrite: false };
const tint = new THREE.MeshBasicMaterial({
  ...colour,
  side: THREE.DoubleSide,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -1,
});
const lineTint = new THREE.LineBasicMaterial(colour);
const pointTint = new THREE.PointsMaterial({ ...colour, size: 3, sizeAttenuation: false });

export function element(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

function worldMatrixOf({ object, instanceId }: Selected): THREE.Matrix4 {
  const matrix = new THREE.Matrix4();
  if (object instanceof THREE.InstancedMesh) object.getMatrixAt(instanceId ?? 0, matrix);
  return matrix.premultiply(object.matrixWorld);
}

function tintedCopy(picked: Selected): THREE.Object3D {
  const own = picked.object;
  const copy = own instanceof THREE.InstancedMesh ? new THREE.Mesh(own.geometry) : own.clone(false);
  const material = 'isPoints' in own ? pointTint : 'isLine' in own ? lineTint : tint;
  return Object.assign(copy, { material, matrixAutoUpdate: false, matrix: worldMatrixOf(picked) });
}

function tintedFaces(found: SelectedElements): THREE.Mesh {
  const mesh = found.object as Pick<THREE.Mesh, 'geometry' | 'getVertexPosition'> & THREE.Object3D;
  const positions = new Float32Array(9 * found.indices.length);
  const point = new THREE.Vector3();
  for (let i = 0; i < 3 * found.indices.length; i++) {
    const corner = 3 * found.indices[Math.floor(i / 3)] + (i % 3);
    mesh.getVertexPosition(mesh.geometry.index?.getX(corner) ?? corner, point);
    point.toArray(positions, 3 * i);
  }
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  const own = { matrixAutoUpdate: false, matrix: worldMatrixOf(found) };
  return Object.assign(new THREE.Mesh(geometry, tint), own);
}

const spell = (points: readonly Point[]) => points.map(({ x, y }) => `${x},${y}`).join(' ');

export class Marks {
  readonly group = new THREE.Group();
  #ownGeometries: THREE.BufferGeometry[] = [];
  #ends: readonly THREE.Vector3[] = [];
  #cursor: THREE.Vector3 | undefined;

  constructor(
    readonly camera: THREE.Camera,
    readonly redraw: () => void,
  ) {}

  say(text: string): void {
    element('#found').textContent = text;
  }

  showObjects(all: readonly Selected[]): void {
    for (const geometry of this.#ownGeometries.splice(0)) geometry.dispose();
    this.group.clear();
    for (const picked of all) this.group.add(tintedCopy(picked));
    this.redraw();
  }

  showFaces(all: readonly SelectedElements[]): void {
    this.showObjects([]);
    for (const mesh of all.map(tintedFaces)) {
      this.group.add(mesh);
      this.#ownGeometries.push(mesh.geometry);
    }
  }

  showLasso(points: readonly Point[]): void {
    element('#lasso').setAttribute('points', spell(points));
  }

  showTape(ends: readonly THREE.Vector3[], cursor?: THREE.Vector3): void {
    [this.#ends, this.#cursor] = [ends, cursor];
    this.followCamera();
  }

  followCamera(): void {
    const onScreen = (points: readonly THREE.Vector3[]) =>
      points
        .map((point) => point.clone().project(this.camera))
        .filter(({ z }) => Math.abs(z) <= 1)
        .map(({ x, y }) => ({ x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 }));
    const ends = onScreen(this.#ends);
    const dots = [...ends, ...onScreen(this.#cursor ? [this.#cursor] : [])];
    element('#tape').setAttribute('points', spell(ends));
    element('#ends').setAttribute(
      'd',
      dots.map(({ x, y }) => `M${x - 4} ${y - 4}h8v8h-8z`).join(''),
    );
    const label = element('#length');
    label.textContent = '';
    if (ends.length < 2) return;
    label.textContent = `${this.#ends[0].distanceTo(this.#ends[1]).toPrecision(4)} m`;
    label.setAttribute('x', String((ends[0].x + ends[1].x) / 2));
    label.setAttribute('y', String((ends[0].y + ends[1].y) / 2 - 10));
  }

  clear(): void {
    this.showObjects([]);
    this.showTape([]);
    this.say('');
  }
}
