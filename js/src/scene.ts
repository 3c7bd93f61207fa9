import * as C from './generated/headers.js';
import { Method } from './method.js';
import type { Query, Vec3, View } from './query.js';
import { copyMatrix, setPoint, toId, writeQuery, writeView } from './query.js';
import { type Result, readResult } from './result.js';
import {
  Blocks,
  type Pointer,
  UnderpickError,
  c,
  check,
  choose,
  createdHandle,
  createdWord,
  setBool,
  setDouble,
  setFloat,
  setHandle,
  setWord,
  withBlocks,
} from './wasm.js';

/** Its arrays are copied. */
export interface MeshDesc {
  /** Default `'triangles'`. Lines are pairs of vertices. */
  type?: 'triangles' | 'lines' | 'points';
  /** x, y and z of each vertex. */
  positions: ArrayLike<number>;
  /** Default: the vertices in order. */
  indices?: ArrayLike<number>;
  /** For hits and for `mask`, whose top left is (0, 0). */
  uvs?: ArrayLike<number>;
  /** From `addMask`: picks pass through its holes. */
  mask?: number;
  /** Front faces wind anticlockwise. Default: both sides count. */
  cull?: 'back' | 'front';
  /** Of lines and points, in pixels. Default 1. */
  width?: number;
}

/** About the origin. A capsule lies along y, and a plane is y = 0. */
export interface SolidDesc {
  type: 'box' | 'sphere' | 'capsule' | 'plane';
  halfSize?: Vec3;
  radius?: number;
}

/** A point p of the geometry is at `transform` * p + `position`. */
export interface Place {
  /** 16 numbers, column-major, of any affine transform. */
  transform?: ArrayLike<number>;
  /** Exact however far it is from the origin. */
  position?: Vec3;
}

export interface InstanceDesc extends Place {
  geometry: bigint;
  /** Above 0, or `BLOCKER`. Instances that share an id are one thing. */
  id: number;
  /** A bit each. Default: the first. */
  layers?: number;
  /** A decal wins ties, and what is on top is in front at any depth. */
  stacking?: 'normal' | 'decal' | 'onTop';
}

/** Keeps the side to which `normal` points. */
export interface ClipPlane {
  at: Vec3;
  normal: Vec3;
}

const types = {
  triangles: C.UPK_GEOMETRY_TRIANGLES,
  lines: C.UPK_GEOMETRY_LINES,
  points: C.UPK_GEOMETRY_POINTS,
  box: C.UPK_GEOMETRY_BOX,
  sphere: C.UPK_GEOMETRY_SPHERE,
  capsule: C.UPK_GEOMETRY_CAPSULE,
  plane: C.UPK_GEOMETRY_PLANE,
};
const cullFields = {
  back: C.upk_geometry_desc_cull_back_faces,
  front: C.upk_geometry_desc_cull_front_faces,
};
const stackings = {
  normal: C.UPK_STACKING_NORMAL,
  decal: C.UPK_STACKING_DECAL,
  onTop: C.UPK_STACKING_ON_TOP,
};

function writeMesh(at: Pointer, mesh: MeshDesc, arrays: Blocks): void {
  const { positions, indices, uvs, cull } = mesh;
  const count = positions.length / 3;
  if (!Number.isInteger(count) || (uvs && uvs.length !== 2 * count)) {
    throw new RangeError('Each vertex needs three numbers in positions, and two in any uvs.');
  }
  setWord(at + C.upk_geometry_desc_positions, arrays.floats(positions));
  setWord(at + C.upk_geometry_desc_vertex_count, count);
  if (indices) {
    setWord(at + C.upk_geometry_desc_indices, arrays.words(indices));
    setWord(at + C.upk_geometry_desc_index_count, indices.length);
  }
  if (uvs) setWord(at + C.upk_geometry_desc_uvs, arrays.floats(uvs));
  if (cull) setBool(at + choose(cullFields, cull), true);
  setWord(at + C.upk_geometry_desc_mask, mesh.mask ?? 0);
  setFloat(at + C.upk_geometry_desc_width, mesh.width ?? 0);
}

export function copyPlanes(blocks: Blocks, planes: readonly ClipPlane[]): Pointer {
  const block = blocks.take(planes.length * C.sizeof_upk_clip_plane);
  planes.forEach((plane, i) => {
    setPoint(block + i * C.sizeof_upk_clip_plane + C.upk_clip_plane_at, plane.at);
    setPoint(block + i * C.sizeof_upk_clip_plane + C.upk_clip_plane_normal, plane.normal);
  });
  return block;
}

function copyHandle(blocks: Blocks, handle: bigint): Pointer {
  const block = blocks.take(8);
  setHandle(block, handle);
  return block;
}

/** Instances of 3D geometry, picked by rays on the CPU. Handles are checked when they are used. */
export class Scene extends Method {
  readonly #arrays = new Map<bigint, { blocks: Blocks; floatCount: number; moved?: Blocks }>();
  readonly #own: Pointer = withBlocks((blocks) => {
    const desc = blocks.zeroed(C.sizeof_upk_scene_desc);
    setWord(desc + C.upk_scene_desc_masks, this.masks);
    return createdWord((out) => c.upk_scene_create(desc, out));
  });

  get #scene(): Pointer {
    return this.live(this.#own);
  }

  addGeometry(desc: MeshDesc | SolidDesc): bigint {
    const blocks = new Blocks();
    try {
      const at = blocks.zeroed(C.sizeof_upk_geometry_desc);
      setWord(at + C.upk_geometry_desc_type, choose(types, desc.type ?? 'triangles'));
      if ('positions' in desc) {
        writeMesh(at, desc, blocks);
      } else {
        setPoint(at + C.upk_geometry_desc_half_size, desc.halfSize);
        setDouble(at + C.upk_geometry_desc_radius, desc.radius ?? 0);
      }
      const geometry = createdHandle((out) => c.upk_scene_add_geometry(this.#scene, at, out));
      const floatCount = 'positions' in desc ? desc.positions.length : 0;
      this.#arrays.set(geometry, { blocks, floatCount });
      return geometry;
    } catch (error) {
      blocks.free();
      throw error;
    }
  }

  /** Moves all the vertices of a mesh. */
  setPositions(geometry: bigint, positions: ArrayLike<number>): void {
    const scene = this.#scene;
    const held = this.#arrays.get(geometry);
    if (!held) throw new UnderpickError(C.UPK_STALE_HANDLE);
    if (positions.length !== held.floatCount) {
      throw new RangeError(`This geometry needs ${held.floatCount} numbers.`);
    }
    // A second copy, so that positions which are refused leave the old ones.
    const moved = new Blocks();
    const status = c.upk_scene_refit(scene, geometry, moved.floats(positions));
    (status ? moved : held.moved)?.free();
    check(status);
    held.moved = moved;
  }

  /** It must have no instances. */
  removeGeometry(geometry: bigint): void {
    check(c.upk_scene_remove_geometry(this.#scene, geometry));
    this.#freeArrays(geometry);
  }

  addInstance(desc: InstanceDesc): bigint {
    return withBlocks((blocks) => {
      const at = blocks.zeroed(C.sizeof_upk_instance_desc);
      setHandle(at + C.upk_instance_desc_geometry, desc.geometry);
      setHandle(at + C.upk_instance_desc_id, toId(desc.id));
      setWord(at + C.upk_instance_desc_layers, desc.layers ?? 0);
      setWord(at + C.upk_instance_desc_transform, copyMatrix(blocks, desc.transform));
      setPoint(at + C.upk_instance_desc_position, desc.position);
      setWord(at + C.upk_instance_desc_stacking, choose(stackings, desc.stacking ?? 'normal'));
      return createdHandle((out) => c.upk_scene_add_instances(this.#scene, at, 1, out));
    });
  }

  /** What `place` leaves out stays as it is. */
  moveInstance(instance: bigint, place: Place): void {
    withBlocks((blocks) => {
      const at = blocks.zeroed(C.sizeof_upk_move);
      const position = place.position ? blocks.take(C.sizeof_upk_vec3) : 0;
      setPoint(position, place.position);
      setWord(at + C.upk_move_instances, copyHandle(blocks, instance));
      setWord(at + C.upk_move_count, 1);
      setWord(at + C.upk_move_positions, position);
      setWord(at + C.upk_move_transforms, copyMatrix(blocks, place.transform));
      check(c.upk_scene_move_instances(this.#scene, at));
    });
  }

  removeInstance(instance: bigint): void {
    withBlocks((blocks) => {
      check(c.upk_scene_remove_instances(this.#scene, copyHandle(blocks, instance), 1));
    });
  }

  /** Replaces the planes, up to 8, that cut the scene open. */
  setClipPlanes(planes: readonly ClipPlane[]): void {
    withBlocks((blocks) => {
      check(c.upk_scene_set_clip_planes(this.#scene, copyPlanes(blocks, planes), planes.length));
    });
  }

  /** Answers for the scene as it now stands. A ray needs no view. */
  pick(view: View | null, query: Query): Result {
    const scene = this.#scene;
    check(c.upk_scene_commit(scene));
    withBlocks((blocks) => {
      const seen = view ? writeView(view, blocks) : 0;
      check(c.upk_scene_pick(scene, seen, writeQuery(query, blocks), this.result));
    });
    return readResult(this.result, query.elements === 'edges');
  }

  #freeArrays(geometry: bigint): void {
    const held = this.#arrays.get(geometry);
    held?.blocks.free();
    held?.moved?.free();
    this.#arrays.delete(geometry);
  }

  /** @internal */
  protected destroy(): void {
    c.upk_scene_destroy(this.#own);
    for (const geometry of this.#arrays.keys()) this.#freeArrays(geometry);
  }
}
