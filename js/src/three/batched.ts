// A BatchedMesh, each of whose instances draws a range of one large geometry.
import { type BatchedMesh, type DataTexture, Matrix4 } from 'three';
import type { Pointer } from '../wasm.js';
import type { Buffers } from './buffers.js';
import { Part } from './part.js';
import { ownerAmong, placeOnce } from './single.js';
import { Thing } from './thing.js';
import { MatrixWatch, Watch } from './watch.js';

/** Its public methods can neither list the instances nor say that one has moved. */
interface Insides {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  _geometryInfo: { active: boolean; start: number; count: number }[];
  _matricesTexture: DataTexture | null;
}

interface Member {
  readonly start: number;
  readonly count: number;
  readonly parts: Part[];
  readonly matrix: MatrixWatch;
  visible: boolean;
}

const product = new Matrix4();

export function canReadBatch(object: object): boolean {
  return '_instanceInfo' in object && '_geometryInfo' in object && '_matricesTexture' in object;
}

export class BatchedThing extends Thing<BatchedMesh> {
  #members: (Member | undefined)[] = [];
  readonly #matrices = new Watch();

  get copyCount(): number {
    return this.#members.length;
  }

  partOf(copy: number, instance: Pointer): Part {
    return ownerAmong(this.#members[copy]?.parts ?? [], copy, instance);
  }

  matrixOf(copy: number, target: Matrix4): Matrix4 {
    return target.fromArray(this.#members[copy]?.matrix.elements ?? this.matrix.elements);
  }

  override nameCopy(hit: { batchId?: number }, copy: number): void {
    hit.batchId = copy;
  }

  /** Instances come and go one by one, so they are planned as they are placed. */
  protected plan(): void {
    this.#members = [];
  }

  protected place(buffers: Buffers): void {
    const { object } = this;
    const { _instanceInfo, _geometryInfo, _matricesTexture } = object as unknown as Insides;
    this.#matrices.see(_matricesTexture);
    this.#matrices.see(_matricesTexture?.version);
    const shifted = this.matrix.changed(object.matrixWorld.elements);
    const moved = this.#matrices.changed() || shifted;

    const end = Math.max(_instanceInfo.length, this.#members.length);
    for (let copy = 0; copy < end; copy++) {
      const info = _matricesTexture ? _instanceInfo.at(copy) : undefined;
      const range = info?.active ? _geometryInfo[info.geometryIndex] : undefined;
      const member = this.#memberWith(buffers, copy, range?.active ? range : undefined);
      if (!member || !info || (member.visible === info.visible && !moved)) continue;
      object.getMatrixAt(copy, product).premultiply(object.matrixWorld);
      if (!member.matrix.changed(product.elements) && member.visible === info.visible) continue;
      member.visible = info.visible;
      placeOnce(member.parts, info.visible ? product.elements : undefined);
    }
  }

  #memberWith(buffers: Buffers, copy: number, range?: { start: number; count: number }) {
    const held = this.#members.at(copy);
    if (held?.start === range?.start && held?.count === range?.count) return held;
    for (const part of held?.parts ?? []) part.dispose();
    while (this.#members.length <= copy) this.#members.push(undefined);
    if (!range) return (this.#members[copy] = undefined);

    const { start, count } = range;
    const member: Member = { start, count, parts: [], matrix: new MatrixWatch(), visible: false };
    this.#members[copy] = member;
    const style = this.world.styleOf([this.object.material].flat()[0]);
    if (!style || count < 3 || start + count > buffers.cornerCount) return member;
    const shape = this.shapeOf(buffers, { start, count, style });
    for (const manner of this.mannersOf(style)) member.parts.push(new Part(shape, manner, 1, copy));
    return member;
  }

  protected parts(): Part[] {
    return this.#members.flatMap((member) => member?.parts ?? []);
  }

  protected forgetParts(): void {
    this.#members = [];
  }
}
