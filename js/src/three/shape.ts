// A range of a geometry, as one geometry of the library.
import { BackSide, FrontSide, type Material, type Side, Vector3 } from 'three';
import * as C from '../generated/headers.js';
import {
  Blocks,
  type Pointer,
  c,
  check,
  cutOuts,
  f32,
  getHandle,
  scratch,
  setBool,
  setFloat,
  setWord,
  u32,
} from '../wasm.js';
import type { Buffers } from './buffers.js';
import { type Chore, REST } from './chores.js';
import { cutOutOf } from './cutout.js';
import type { Part } from './part.js';
import type { World } from './world.js';

/** How corners make primitives: each has `corners`, and starts `step` after the one before. */
export interface Topology {
  readonly name: string;
  readonly type: number;
  readonly corners: number;
  readonly step: number;
}

export const TRIANGLES = { name: 'triangles', type: C.UPK_GEOMETRY_TRIANGLES, corners: 3, step: 3 };
export const SEGMENTS = { name: 'segments', type: C.UPK_GEOMETRY_LINES, corners: 2, step: 2 };
export const STRIP = { name: 'strip', type: C.UPK_GEOMETRY_LINES, corners: 2, step: 1 };
export const LOOP = { ...STRIP, name: 'loop' };
export const POINTS = { name: 'points', type: C.UPK_GEOMETRY_POINTS, corners: 1, step: 1 };

export interface ShapeDesc {
  readonly topology: Topology;
  /** In corners. */
  readonly start: number;
  readonly count: number;
  readonly side: Side;
  /** Whose `alphaTest` cuts triangles out, or whose width lines and points have. */
  readonly material: Material | undefined;
  readonly widthInWorld: boolean;
  /** Undefined for what does not deform; 0 for morphs alone. */
  readonly boneCount: number | undefined;
}

/** Up to so many primitives, a tree is built or refitted at once. */
const FEW = 64;

const descStruct = scratch(C.sizeof_upk_geometry_desc);
const handleOut = scratch(8);
let lastCutOut = 0;

export function primitiveCount({ topology, count }: Pick<ShapeDesc, 'topology' | 'count'>): number {
  if (count < topology.corners) return 0;
  return topology === LOOP ? count : Math.floor((count - topology.corners) / topology.step) + 1;
}

export class Shape implements Chore {
  /** All that hold it, hidden or not. */
  readonly users = new Set<Part>();
  handle = 0n;
  /** One of its vertices. */
  readonly anchor = new Vector3();

  readonly #key: string;
  #cutOut = 0;
  #width = 1;
  #hasTree = false;
  #blocks = new Blocks();
  /** Its own indices, where those of the buffers do not serve. */
  #list: Pointer = 0;
  /** What each primitive's number was, if some were left out. */
  #numbers: Uint32Array | undefined;

  static of(world: World, buffers: Buffers, desc: ShapeDesc): Shape {
    const { topology, start, count, side, material, widthInWorld, boneCount } = desc;
    const key = [topology.name, start, count, side, material?.id, widthInWorld, boneCount].join();
    return buffers.shapes.get(key) ?? new Shape(world, buffers, desc, key);
  }

  private constructor(
    readonly world: World,
    readonly buffers: Buffers,
    readonly desc: ShapeDesc,
    key: string,
  ) {
    this.#key = key;
    // So that it is freed if what follows fails.
    world.unused.add(this);
    if (desc.material && desc.topology === TRIANGLES) {
      this.#cutOut = ++lastCutOut;
      cutOuts.set(this.#cutOut, cutOutOf(this, desc.material));
    }
    this.#add(0);
    buffers.shapes.set(key, this);
  }

  /** Where a primitive starts among the geometry's corners. */
  cornerOf(primitive: number): number {
    return this.desc.start + this.desc.topology.step * (this.#numbers?.[primitive] ?? primitive);
  }

  vertexOf(primitive: number, corner: number): number {
    const at = primitive * this.desc.topology.corners + corner;
    return this.#list ? u32[(this.#list >> 2) + at] : this.buffers.vertexAt(this.desc.start + at);
  }

  setWidth(width: number): void {
    if (width === this.#width) return;
    check(c.upk_scene_set_width(this.world.scene, this.handle, width));
    this.#width = width;
  }

  /** After its vertices have moved. A large tree is dropped, since a scan costs less than a refit. */
  refit(): void {
    const keep = !this.#numbers && (!this.#hasTree || !this.#buildsInSlices);
    if (keep && c.upk_scene_refit(this.world.scene, this.handle, 0) === C.UPK_OK) {
      if (!this.#hasTree) this.world.chores.add(this, REST);
      return;
    }
    const [old, oldBlocks] = [this.handle, this.#blocks];
    this.#blocks = new Blocks();
    this.#add(REST);
    for (const part of this.users) part.followShape();
    check(c.upk_scene_remove_geometry(this.world.scene, old));
    oldBlocks.free();
  }

  step(): boolean {
    const status = c.upk_scene_build(this.world.scene, this.handle);
    this.#hasTree = status === C.UPK_OK;
    return status !== C.UPK_NOT_YET;
  }

  dispose(): void {
    if (this.handle) check(c.upk_scene_remove_geometry(this.world.scene, this.handle));
    this.world.chores.cancel(this);
    cutOuts.delete(this.#cutOut);
    this.#blocks.free();
    if (this.buffers.shapes.get(this.#key) === this) this.buffers.shapes.delete(this.#key);
    if (!this.buffers.shapes.size) this.buffers.free();
  }

  get #buildsInSlices(): boolean {
    return this.desc.boneCount === undefined && primitiveCount(this.desc) > FEW;
  }

  #add(treeDelay: number): void {
    const { buffers } = this;
    const { topology, start } = this.desc;
    const inPlace = topology.step === topology.corners && (buffers.indexSize > 0 || start === 0);
    const corners = primitiveCount(this.desc) * topology.corners;
    this.#list = 0;
    this.#numbers = undefined;
    const indices = buffers.indices + start * buffers.indexSize;
    let listed = corners / topology.corners;
    let status = inPlace ? this.#tryToAdd(indices, buffers.indexSize, corners) : C.UPK_BAD_INDEX;
    if (status === C.UPK_BAD_INDEX || status === C.UPK_BAD_VERTEX) {
      listed = this.#listSoundPrimitives();
      status = this.#tryToAdd(this.#list, 4, listed * topology.corners);
    }
    check(status);
    if (listed) this.anchor.fromArray(f32, (buffers.positions >> 2) + 3 * this.vertexOf(0, 0));
    this.#hasTree = !this.#buildsInSlices;
    if (!this.#hasTree) this.world.chores.add(this, treeDelay);
  }

  /** A GPU draws no primitive that has a NaN, or an index that names no vertex. */
  #listSoundPrimitives(): number {
    const { buffers } = this;
    const { topology, start, count } = this.desc;
    const total = primitiveCount(this.desc);
    const numbers = new Uint32Array(total);
    this.#list = this.#blocks.take(4 * total * topology.corners);
    let listed = 0;
    for (let primitive = 0; primitive < total; primitive++) {
      let corner = 0;
      for (; corner < topology.corners; corner++) {
        const vertex = buffers.vertexAt(start + ((primitive * topology.step + corner) % count));
        if (!buffers.isSoundVertex(vertex)) break;
        u32[(this.#list >> 2) + listed * topology.corners + corner] = vertex;
      }
      if (corner === topology.corners) numbers[listed++] = primitive;
    }
    if (listed < total) this.#numbers = numbers;
    return listed;
  }

  #tryToAdd(indices: Pointer, indexSize: number, corners: number): number {
    const { buffers } = this;
    const { topology, side, widthInWorld, boneCount } = this.desc;
    const at = descStruct();
    setWord(at + C.upk_geometry_desc_type, topology.type);
    setWord(at + C.upk_geometry_desc_positions, buffers.positions);
    setWord(
      at + C.upk_geometry_desc_vertex_count,
      indexSize && corners ? buffers.vertexCount : corners,
    );
    if (indexSize === 4) setWord(at + C.upk_geometry_desc_indices, indices);
    if (indexSize === 2) setWord(at + C.upk_geometry_desc_indices_16, indices);
    setWord(at + C.upk_geometry_desc_index_count, corners);
    setBool(at + C.upk_geometry_desc_cull_back_faces, side === FrontSide);
    setBool(at + C.upk_geometry_desc_cull_front_faces, side === BackSide);
    setFloat(at + C.upk_geometry_desc_width, this.#width);
    setBool(at + C.upk_geometry_desc_width_in_world, widthInWorld);
    setBool(at + C.upk_geometry_desc_no_tree, this.#buildsInSlices);
    if (boneCount !== undefined) setWord(at + C.upk_geometry_desc_skin, buffers.skin(boneCount));
    if (this.#cutOut) c.glue_set_cut_out(at, this.#cutOut);
    const out = handleOut();
    const status = c.upk_scene_add_geometry(this.world.scene, at, out);
    if (status === C.UPK_OK) this.handle = getHandle(out);
    return status;
  }
}
