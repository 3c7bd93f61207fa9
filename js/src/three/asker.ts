// Puts queries to the library's scene.
import type { Object3D } from 'three';
import * as C from '../generated/headers.js';
import { type Query, writeQuery } from '../query.js';
import { Blocks, type Pointer, c, check, createdWord, setWord } from '../wasm.js';
import type { Mirror } from './mirror.js';
import { setId } from './part.js';
import type { Thing } from './thing.js';

export class Asker {
  /** The latest answer. */
  readonly result: Pointer = createdWord((out) => c.upk_result_create(0, out));
  readonly #ignored: Pointer = createdWord((out) => c.upk_selection_create(0, out));
  readonly #blocks = new Blocks();

  constructor(readonly mirror: Mirror) {}

  /** Returns how many hits there are. */
  ask(view: Pointer, query: Query, ignore: readonly Object3D[] | undefined): number {
    try {
      const written = writeQuery(query, this.#blocks);
      if (ignore?.length) setWord(written + C.upk_query_ignored, this.#select(ignore));
      const status = this.#pick(view, written);
      if (status !== C.UPK_NO_ELEMENTS) check(status);
      return c.upk_result_count(this.result);
    } finally {
      this.#blocks.free();
    }
  }

  #pick(view: Pointer, query: Pointer): number {
    const { scene, scanned } = this.mirror.world;
    if (!scanned.size) return c.upk_scene_pick(scene, view, query, this.result);
    const arrays = this.#blocks.zeroed(scanned.size * C.sizeof_upk_instance_array);
    let count = 0;
    for (const thing of scanned) thing.describeRest(arrays + count++ * C.sizeof_upk_instance_array);
    const pick = () => c.upk_scene_pick_arrays(scene, arrays, count, view, query, this.result);
    const status = pick();
    if (status !== C.UPK_BAD_TRANSFORM && status !== C.UPK_NOT_AFFINE) return status;
    for (const thing of scanned) thing.mend();
    return pick();
  }

  #select(roots: readonly Object3D[]): Pointer {
    const things: Thing[] = [];
    for (const root of roots) {
      root.traverse((object) => {
        const thing = this.mirror.thingOf(object);
        if (thing) things.push(thing);
      });
    }
    const ids = this.#blocks.take(8 * things.reduce((sum, thing) => sum + thing.copyCount, 0));
    let count = 0;
    for (const { id, copyCount } of things) {
      for (let copy = 0; copy < copyCount; copy++) setId(ids + 8 * count++, id, copy);
    }
    check(c.upk_selection_apply(this.#ignored, C.UPK_SELECT_REPLACE, ids, count));
    return this.#ignored;
  }

  dispose(): void {
    c.upk_selection_destroy(this.#ignored);
    c.upk_result_destroy(this.result);
  }
}
