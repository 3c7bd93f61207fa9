// A BufferGeometry's attributes, as packed arrays in the library's memory.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import * as C from '../generated/headers.js';
import { Blocks, type Pointer, f32, setWord, u16, u32 } from '../wasm.js';
import type { Shape } from './shape.js';
import { Watch } from './watch.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** The library refuses a vertex whose coordinates add up to more. */
const FARTHEST = 1e18;

const storeOf = (attribute: Attribute) => ('data' in attribute ? attribute.data : attribute);

/** Undefined too if its numbers are only on the GPU. */
export function readable(attribute: Attribute | null | undefined): Attribute | undefined {
  return attribute && (storeOf(attribute).array as unknown) ? attribute : undefined;
}

function seeAttribute(watch: Watch, attribute: Attribute | null | undefined): void {
  watch.see(attribute);
  if (!attribute) return;
  watch.see(storeOf(attribute).version);
  watch.see(attribute.count);
}

/** Writes x, y and z of each entry, `step` floats apart. */
function copyVectors(from: Attribute, count: number, to: Pointer, step: number): void {
  const floats = f32;
  const { array, itemSize } = from;
  if (array instanceof Float32Array && !('data' in from) && itemSize === 3 && step === 3) {
    floats.set(array.subarray(0, 3 * count), to >> 2);
    return;
  }
  for (let i = 0, at = to >> 2; i < count; i++, at += step) {
    floats[at] = from.getX(i);
    floats[at + 1] = from.getY(i);
    floats[at + 2] = itemSize > 2 ? from.getZ(i) : 0;
  }
}

function isSound(at: number): boolean {
  return Math.abs(f32[at]) + Math.abs(f32[at + 1]) + Math.abs(f32[at + 2]) < FARTHEST;
}

/**
 * Each array is copied when a shape first needs it, and all are freed with the last shape. Only the
 * positions ever change: for anything else the geometry gets new `Buffers`.
 */
export class Buffers {
  readonly shapes = new Map<string, Shape>();
  readonly vertexCount: number;
  /** Of indices, or else of vertices. */
  readonly cornerCount: number;
  readonly morphCount: number;
  /** Bytes in each index, or 0 with none. */
  readonly indexSize: number;

  readonly #blocks = new Blocks();
  readonly #skins = new Map<number, Pointer>();
  #positions = 0;
  #indices = 0;

  constructor(readonly geometry: BufferGeometry) {
    const sources = positionsOf(geometry);
    const index = sources.length === 1 ? geometry.index : null;
    const whole = sources.every(readable) && (!index || readable(index));
    this.vertexCount = whole ? vertexCountOf(sources) : 0;
    this.cornerCount = index && this.vertexCount ? Math.floor(index.count) : this.vertexCount;
    this.morphCount = geometry.morphAttributes.position?.length ?? 0;
    this.indexSize = !index || !whole ? 0 : index.array.BYTES_PER_ELEMENT > 2 ? 4 : 2;
  }

  get positions(): Pointer {
    if (!this.#positions) {
      this.#positions = this.#blocks.take(12 * this.vertexCount);
      this.copyPositions();
    }
    return this.#positions;
  }

  get indices(): Pointer {
    const { index } = this.geometry;
    if (!this.#indices && index && this.indexSize) {
      this.#indices = this.#blocks.take(this.indexSize * this.cornerCount);
      if (readable(index)) {
        const values = index.array.subarray(0, this.cornerCount);
        (this.indexSize === 4 ? u32 : u16).set(values, this.#indices / this.indexSize);
      }
    }
    return this.#indices;
  }

  copyPositions(): void {
    const sources = this.#positions ? positionsOf(this.geometry) : [];
    sources.forEach((source, i) => {
      const count = this.vertexCount / sources.length;
      if (readable(source))
        copyVectors(source, count, this.#positions + 12 * i, 3 * sources.length);
    });
  }

  vertexAt(corner: number): number {
    if (!this.indexSize) return corner;
    const indices = this.indices;
    return this.indexSize === 4 ? u32[(indices >> 2) + corner] : u16[(indices >> 1) + corner];
  }

  isSoundVertex(vertex: number): boolean {
    return vertex < this.vertexCount && isSound((this.positions >> 2) + 3 * vertex);
  }

  /** A `upk_skin` with all the morph targets, and so many bones. */
  skin(boneCount: number): Pointer {
    let skin = this.#skins.get(boneCount);
    if (!skin) {
      skin = this.#blocks.zeroed(C.sizeof_upk_skin);
      if (boneCount) this.#copyJoints(skin, boneCount);
      if (this.morphCount) this.#copyMorphs(skin);
      this.#skins.set(boneCount, skin);
    }
    return skin;
  }

  #copyJoints(skin: Pointer, boneCount: number): void {
    const skinIndex = readable(this.geometry.attributes.skinIndex);
    const skinWeight = readable(this.geometry.attributes.skinWeight);
    const joints = this.#blocks.zeroed(8 * this.vertexCount);
    const weights = this.#blocks.zeroed(16 * this.vertexCount);
    const each = Math.min(skinIndex?.itemSize ?? 0, skinWeight?.itemSize ?? 0, 4);
    for (let vertex = 0; skinIndex && skinWeight && vertex < this.vertexCount; vertex++) {
      for (let i = 0; i < each; i++) {
        const joint = skinIndex.getComponent(vertex, i);
        const weight = skinWeight.getComponent(vertex, i);
        if (!(joint >= 0 && joint < boneCount && weight > 0 && weight < Infinity)) continue;
        u16[(joints >> 1) + 4 * vertex + i] = joint;
        f32[(weights >> 2) + 4 * vertex + i] = weight;
      }
    }
    setWord(skin + C.upk_skin_bone_count, boneCount);
    setWord(skin + C.upk_skin_joints_16, joints);
    setWord(skin + C.upk_skin_weights, weights);
  }

  #copyMorphs(skin: Pointer): void {
    const { morphAttributes, morphTargetsRelative } = this.geometry;
    const base = this.positions >> 2;
    const targets = (morphAttributes.position ?? []).map((target) => {
      const shifts = this.#blocks.zeroed(12 * this.vertexCount);
      const count = readable(target) ? Math.min(target.count, this.vertexCount) : 0;
      if (count) copyVectors(target, count, shifts, 3);
      for (let i = 0, at = shifts >> 2; i < 3 * count; i += 3, at += 3) {
        for (let j = 0; !morphTargetsRelative && j < 3; j++) f32[at + j] -= f32[base + i + j];
        if (!isSound(at)) f32.fill(0, at, at + 3);
      }
      return shifts;
    });
    setWord(skin + C.upk_skin_morph_targets, this.#blocks.words(targets));
    setWord(skin + C.upk_skin_morph_count, targets.length);
  }

  free(): void {
    this.#blocks.free();
    this.#skins.clear();
    this.#positions = this.#indices = 0;
  }
}

/** A wide line has each segment's ends in two attributes, whose entries are taken in turn. */
function positionsOf(geometry: BufferGeometry): Attribute[] {
  const { position, instanceStart, instanceEnd } = geometry.attributes as Partial<
    Record<string, Attribute>
  >;
  if ('isLineSegmentsGeometry' in geometry) {
    return instanceStart && instanceEnd ? [instanceStart, instanceEnd] : [];
  }
  return position ? [position] : [];
}

function vertexCountOf(sources: Attribute[]): number {
  return sources.length && sources.length * Math.floor(sources[0].count);
}

/** Keeps one geometry's `Buffers` up to date. */
export class GeometryWatch {
  /** The latest look in which it was checked. */
  look = -1;
  readonly #layout = new Watch();
  readonly #positions = new Watch();
  #buffers: Buffers | undefined;

  get buffers(): Buffers | undefined {
    return this.#buffers;
  }

  refresh(geometry: BufferGeometry): Buffers {
    const layout = this.#layout;
    const sources = positionsOf(geometry);
    const morphs = geometry.morphAttributes.position;
    layout.see(vertexCountOf(sources));
    seeAttribute(layout, geometry.index);
    seeAttribute(layout, geometry.attributes.skinIndex);
    seeAttribute(layout, geometry.attributes.skinWeight);
    // Absolute morph targets are kept as their differences from the positions.
    const absolute = morphs && !geometry.morphTargetsRelative;
    for (const source of sources) seeAttribute(absolute ? layout : this.#positions, source);
    if (morphs) for (const target of morphs) seeAttribute(layout, target);

    const moved = this.#positions.changed();
    if (layout.changed() || !this.#buffers) {
      this.#buffers = new Buffers(geometry);
    } else if (moved) {
      this.#buffers.copyPositions();
      for (const shape of this.#buffers.shapes.values()) shape.refit();
    }
    return this.#buffers;
  }
}
