import * as C from './generated/headers.js';
import { Method } from './method.js';
import type { Query, Rect, Vec2, View } from './query.js';
import { copyMatrix, copyPoints, toId, writeQuery, writeView } from './query.js';
import { type Result, readResult } from './result.js';
import {
  type Pointer,
  c,
  check,
  createdWord,
  scratch,
  setBool,
  setDouble,
  setFloat,
  setHandle,
  setVec2,
  setWord,
  withBlocks,
} from './wasm.js';

export interface SpriteDesc {
  id: number;
  /** Where the whole picture is drawn, in world units. */
  rect: Rect;
  /** From `addMask`. Default: the whole rectangle counts. */
  mask?: number;
  flipX?: boolean;
  flipY?: boolean;
  /** Swaps x and y, before the other two. */
  flipDiagonal?: boolean;
  /** Higher is in front; among equals, the later is. */
  order?: number;
  /** A bit each. Default: the first. */
  layers?: number;
  /** Turns it clockwise about `pivot`, which is measured from its centre. */
  degrees?: number;
  pivot?: Vec2;
  /** The six numbers of a 2D context's `setTransform`, applied after the turn. */
  transform?: ArrayLike<number>;
  /** Only the ellipse that fills `rect` counts. */
  ellipse?: boolean;
  /** Only this polygon counts, from (0, 0) to (1, 1) of `rect`. */
  polygon?: readonly Vec2[];
}

const spriteStruct = scratch(C.sizeof_upk_sprite);

/** 2D sprites in the order in which they are drawn. Clear and refill it when they move. */
export class Sprites extends Method {
  readonly #list: Pointer = withBlocks((blocks) => {
    const desc = blocks.zeroed(C.sizeof_upk_sprites_desc);
    setWord(desc + C.upk_sprites_desc_masks, this.masks);
    return createdWord((out) => c.upk_sprites_create(desc, out));
  });

  add(sprite: SpriteDesc): void {
    const { rect, pivot, polygon } = sprite;
    const flips =
      (sprite.flipX ? C.UPK_FLIP_X : 0) |
      (sprite.flipY ? C.UPK_FLIP_Y : 0) |
      (sprite.flipDiagonal ? C.UPK_FLIP_DIAGONAL : 0);
    withBlocks((blocks) => {
      const at = spriteStruct();
      setHandle(at + C.upk_sprite_id, toId(sprite.id));
      setFloat(at + C.upk_sprite_rect_x, rect.x);
      setFloat(at + C.upk_sprite_rect_y, rect.y);
      setFloat(at + C.upk_sprite_rect_width, rect.width);
      setFloat(at + C.upk_sprite_rect_height, rect.height);
      setWord(at + C.upk_sprite_mask, sprite.mask ?? 0);
      setWord(at + C.upk_sprite_flips, flips);
      setWord(at + C.upk_sprite_order, sprite.order ?? 0);
      setWord(at + C.upk_sprite_layers, sprite.layers ?? 0);
      setDouble(at + C.upk_sprite_degrees, sprite.degrees ?? 0);
      if (pivot) setVec2(at + C.upk_sprite_pivot, pivot.x, pivot.y);
      setWord(at + C.upk_sprite_transform, copyMatrix(blocks, sprite.transform, 6));
      setBool(at + C.upk_sprite_ellipse, sprite.ellipse);
      if (polygon) {
        setWord(at + C.upk_sprite_points, copyPoints(blocks, polygon));
        setWord(at + C.upk_sprite_point_count, polygon.length);
      }
      check(c.upk_sprites_add(this.live(this.#list), at));
    });
  }

  /** Empties the list, and keeps its masks. */
  clear(): void {
    c.upk_sprites_clear(this.live(this.#list));
  }

  pick(view: View, query: Query): Result {
    const list = this.live(this.#list);
    withBlocks((blocks) => {
      const seen = writeView(view, blocks);
      check(c.upk_sprites_pick(list, seen, writeQuery(query, blocks), this.result));
    });
    return readResult(this.result, false);
  }

  /** @internal */
  protected destroy(): void {
    c.upk_sprites_destroy(this.#list);
  }
}
