// An InstancedMesh. While its instances keep moving, picks scan a copy of their matrices, which
// costs far less than moving them in the index. Once they rest, they go into it a slice at a time.
import { type InstancedMesh, type Matrix4, Vector3 } from 'three';
import * as C from '../generated/headers.js';
import { setPoint } from '../query.js';
import { type Pointer, allocate, c, f32, setHandle, setWord } from '../wasm.js';
import { type Buffers, readable } from './buffers.js';
import { type Chore, REST } from './chores.js';
import { isDrawable, mendTransform } from './matrices.js';
import { MATRIX_BYTES, Part, setId } from './part.js';
import { ownerAmong } from './single.js';
import { Thing } from './thing.js';
import { Watch } from './watch.js';

/** Fewer instances than this go straight into the index. */
const WORTH_A_SCAN = 256;
const SETTLED_IN_A_STEP = 1024;

function turnsOrScales(m: readonly number[]): boolean {
  return m.some((value, i) => i < 12 && value !== (i % 5 ? 0 : 1));
}

export class InstancedThing extends Thing<InstancedMesh> implements Chore {
  #parts: Part[] = [];
  readonly #instances = new Watch();
  /** The transforms are turned and scaled by the mesh's matrix, whose place is the origin. */
  readonly #places = { transforms: 0, origin: new Vector3() };
  #count = 0;

  get copyCount(): number {
    const { count, instanceMatrix } = this.object;
    return readable(instanceMatrix) ? Math.max(Math.min(count, instanceMatrix.count), 0) | 0 : 0;
  }

  partOf(copy: number, instance: Pointer): Part {
    return ownerAmong(this.#parts, copy, instance);
  }

  matrixOf(copy: number, target: Matrix4): Matrix4 {
    return target.fromArray(f32, (this.#places.transforms + copy * MATRIX_BYTES) >> 2);
  }

  override nameCopy(hit: { instanceId?: number }, copy: number): void {
    hit.instanceId = copy;
  }

  protected override seeMore(): void {
    this.watch.see(this.copyCount);
  }

  protected plan(buffers: Buffers): void {
    this.#count = this.copyCount;
    if (!this.#count) return;
    this.#places.transforms = allocate(this.#count * MATRIX_BYTES);
    for (const range of this.ranges(buffers.cornerCount)) {
      const shape = this.shapeOf(buffers, range);
      for (const manner of this.mannersOf(range.style)) {
        this.#parts.push(new Part(shape, manner, this.#count));
      }
    }
  }

  protected place(_: Buffers, planned: boolean): void {
    const { instanceMatrix, matrixWorld } = this.object;
    this.#instances.see(instanceMatrix);
    this.#instances.see(instanceMatrix.version);
    const moved = this.matrix.changed(matrixWorld.elements) || planned;
    if ((!this.#instances.changed() && !moved) || !this.#parts.length) return;
    if (moved) this.#unsettle();
    if (!isDrawable(this.matrix.elements)) return;
    this.#places.origin.setFromMatrixPosition(matrixWorld);

    const settled = this.#parts[0].count;
    if (!this.#canBeScanned) {
      this.#transform();
      this.mend();
      for (const part of this.#parts) {
        if (settled) part.move(0, settled, this.#places);
        else part.fill(this.#count, this.#places);
      }
      return;
    }
    if (settled) this.#moveFewOrUnsettle(settled);
    else this.#transform();
    if (this.#parts[0].count === this.#count) return;
    this.world.scanned.add(this);
    this.world.chores.add(this, REST);
  }

  get #canBeScanned(): boolean {
    const { stacking, unclipped, planes, pose } = this.#parts[0].manner;
    const plain = stacking === C.UPK_STACKING_NORMAL && !unclipped && !planes.length && !pose;
    return plain && this.#parts.length === 1 && this.#count >= WORTH_A_SCAN;
  }

  #transform(): void {
    const from = this.object.instanceMatrix.array;
    const m = this.matrix.elements;
    const floats = f32;
    const first = this.#places.transforms >> 2;
    if (!turnsOrScales(m)) {
      floats.set(from.subarray(0, 16 * this.#count), first);
      return;
    }
    const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz] = m;
    for (let i = 0, end = 16 * this.#count; i < end; i += 4) {
      const x = from[i];
      const y = from[i + 1];
      const z = from[i + 2];
      floats[first + i] = xx * x + yx * y + zx * z;
      floats[first + i + 1] = xy * x + yy * y + zy * z;
      floats[first + i + 2] = xz * x + yz * y + zz * z;
      floats[first + i + 3] = from[i + 3];
    }
  }

  #moveFewOrUnsettle(settled: number): void {
    const { transforms } = this.#places;
    const first = transforms >> 2;
    const before = f32.slice(first, first + 16 * settled);
    this.#transform();
    const moved: number[] = [];
    for (let i = 0; i < before.length && moved.length <= settled / 8; i++) {
      if (before[i] === f32[first + i]) continue;
      moved.push(i >> 4);
      i |= 15;
    }
    if (moved.length > settled / 8) {
      this.#unsettle();
      return;
    }
    for (const copy of moved) {
      mendTransform(transforms + copy * MATRIX_BYTES);
      this.#parts[0].move(copy, 1, this.#places);
    }
  }

  /** Hides the instances whose matrices are zero or not finite. A scan is cheaper without this. */
  mend(start = 0, end = this.#count): void {
    for (let i = start; i < end; i++) mendTransform(this.#places.transforms + i * MATRIX_BYTES);
  }

  /** Writes the `upk_instance_array` of those that are not yet in the index. */
  describeRest(at: Pointer): void {
    const { shape, manner, count: settled } = this.#parts[0];
    setHandle(at + C.upk_instance_array_geometry, shape.handle);
    setWord(at + C.upk_instance_array_count, this.#count - settled);
    setWord(at + C.upk_instance_array_transforms, this.#places.transforms + settled * MATRIX_BYTES);
    setPoint(at + C.upk_instance_array_origin, this.#places.origin);
    setId(at + C.upk_instance_array_first_id, manner.id, settled);
    setWord(at + C.upk_instance_array_layers, manner.layers);
  }

  step(): boolean {
    const [part] = this.#parts;
    const end = Math.min(part.count + SETTLED_IN_A_STEP, this.#count);
    this.mend(part.count, end);
    try {
      part.fill(end, this.#places);
      this.world.commit();
    } catch {
      return true; // There is no memory for more, and the rest can still be scanned.
    }
    if (end === this.#count) this.world.scanned.delete(this);
    return end === this.#count;
  }

  #unsettle(): void {
    for (const part of this.#parts) part.empty();
    this.world.scanned.delete(this);
    this.world.chores.cancel(this);
  }

  override hide(): void {
    this.#unsettle();
    super.hide();
  }

  protected parts(): Part[] {
    return this.#parts;
  }

  protected forgetParts(): void {
    this.#parts = [];
    c.free(this.#places.transforms);
    this.#places.transforms = 0;
  }
}
