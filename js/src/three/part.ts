// A shape as one object draws it: an instance of the library for each of the object's copies.
import * as C from '../generated/headers.js';
import type { Vec3 } from '../query.js';
import { setPoint } from '../query.js';
import { type ClipPlane, copyPlanes } from '../scene.js';
import {
  type Pointer,
  allocate,
  c,
  check,
  clear,
  getHandle,
  getWord,
  scratch,
  setBool,
  setHandle,
  setWord,
  withBlocks,
} from '../wasm.js';
import type { Pose } from './pose.js';
import type { Shape } from './shape.js';

export interface Manner {
  /** The upper half of its ids. The lower is the number of the copy. */
  readonly id: number;
  readonly layers: number;
  readonly stacking: number;
  readonly unclipped: boolean;
  readonly planes: readonly ClipPlane[];
  readonly facesCamera: boolean;
  readonly screenSized: boolean;
  readonly pose: Pose | undefined;
}

/** Consecutive transforms in the library's memory, and the place that they are measured from. */
export interface Places {
  readonly transforms: Pointer;
  readonly origin: Vec3;
}

export const MATRIX_BYTES = 64;
const HANDLE_BYTES = 8;
const ADDED_AT_ONCE = 256;

let descs: Pointer = 0;
const moveStruct = scratch(C.sizeof_upk_move);
const positionStruct = scratch(C.sizeof_upk_vec3);

export function setId(at: Pointer, upper: number, copy: number): void {
  setWord(at, copy);
  setWord(at + 4, upper);
}

export class Part {
  /** Its first so many copies are in the scene. */
  count = 0;
  readonly #handles: Pointer;

  constructor(
    readonly shape: Shape,
    readonly manner: Manner,
    capacity: number,
    readonly firstCopy = 0,
  ) {
    this.#handles = allocate(capacity * HANDLE_BYTES);
    shape.users.add(this);
  }

  /** Adds instances until there are `end`. */
  fill(end: number, places: Places): void {
    const { world } = this.shape;
    const { planes } = this.manner;
    const start = this.count;
    descs ||= allocate(ADDED_AT_ONCE * C.sizeof_upk_instance_desc);
    while (this.count < end) {
      const batch = Math.min(end - this.count, ADDED_AT_ONCE);
      clear(descs, batch * C.sizeof_upk_instance_desc);
      for (let i = 0; i < batch; i++) {
        this.#describe(descs + i * C.sizeof_upk_instance_desc, this.count + i, places);
      }
      check(c.upk_scene_add_instances(world.scene, descs, batch, this.#handleAt(this.count)));
      this.count += batch;
    }
    world.changes += end - start;
    if (!planes.length) return;
    withBlocks((blocks) => {
      const [first, copied] = [this.#handleAt(start), copyPlanes(blocks, planes)];
      check(c.upk_scene_clip_instances(world.scene, first, end - start, copied, planes.length));
    });
  }

  #describe(at: Pointer, index: number, { transforms, origin }: Places): void {
    const { manner } = this;
    setHandle(at + C.upk_instance_desc_geometry, this.shape.handle);
    setId(at + C.upk_instance_desc_id, manner.id, this.firstCopy + index);
    setWord(at + C.upk_instance_desc_layers, manner.layers);
    setWord(at + C.upk_instance_desc_transform, transforms + index * MATRIX_BYTES);
    setPoint(at + C.upk_instance_desc_position, origin);
    setBool(at + C.upk_instance_desc_unclipped, manner.unclipped);
    setWord(at + C.upk_instance_desc_stacking, manner.stacking);
    if (manner.facesCamera) setWord(at + C.upk_instance_desc_facing, C.UPK_FACING_CAMERA);
    setBool(at + C.upk_instance_desc_screen_sized, manner.screenSized);
    manner.pose?.describe(at + C.upk_instance_desc_pose, index);
  }

  /** Gives `count` copies from `first` their transforms anew. One alone also takes the origin. */
  move(first: number, count: number, { transforms, origin }: Places): void {
    const at = moveStruct();
    setWord(at + C.upk_move_instances, this.#handleAt(first));
    setWord(at + C.upk_move_count, count);
    setWord(at + C.upk_move_transforms, transforms + first * MATRIX_BYTES);
    if (count === 1) {
      const position = positionStruct();
      setPoint(position, origin);
      setWord(at + C.upk_move_positions, position);
    }
    check(c.upk_scene_move_instances(this.shape.world.scene, at));
    this.shape.world.changes += count;
  }

  /** After its shape has become another geometry of the library. */
  followShape(): void {
    const { world, handle } = this.shape;
    for (let i = 0; i < this.count; i++) {
      check(c.upk_scene_set_geometry(world.scene, getHandle(this.#handleAt(i)), handle, 0));
    }
  }

  /** Whether the handle at `instance` is that of this copy. */
  owns(copy: number, instance: Pointer): boolean {
    const own = this.#handleAt(copy - this.firstCopy);
    return getWord(own) === getWord(instance) && getWord(own + 4) === getWord(instance + 4);
  }

  empty(): void {
    if (!this.count) return;
    check(c.upk_scene_remove_instances(this.shape.world.scene, this.#handles, this.count));
    this.count = 0;
  }

  dispose(): void {
    this.empty();
    c.free(this.#handles);
    this.shape.users.delete(this);
    this.shape.world.unused.add(this.shape);
  }

  #handleAt(index: number): Pointer {
    return this.#handles + index * HANDLE_BYTES;
  }
}
