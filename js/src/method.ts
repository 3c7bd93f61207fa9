// What scenes and lists of sprites share: masks, a result, and an end.
import * as C from './generated/headers.js';
import { type Rect, setPixelRect } from './query.js';
import {
  type Pointer,
  c,
  choose,
  createdWord,
  loadedMemory,
  setBool,
  setFloat,
  setWord,
  withBlocks,
} from './wasm.js';

/** A picture, such as an `ImageData`, from its top row down. */
export interface MaskDesc {
  data: ArrayLike<number>;
  width: number;
  height: number;
  /** Four bytes a pixel, or one. Default `'rgba'`. */
  format?: 'rgba' | 'alpha';
  /** A pixel counts if its alpha, from 0 to 1, is above this. */
  cutoff?: number;
  /** The pixels that one frame takes up in an atlas. Default: all. */
  frame?: Rect;
  /** The frame is stored turned a quarter clockwise. */
  rotated?: boolean;
  /** Where a trimmed frame begins in the whole picture, and the size of that. */
  trim?: Rect;
}

const formats = { rgba: C.UPK_FORMAT_RGBA, alpha: C.UPK_FORMAT_ALPHA };

export abstract class Method {
  /** @internal */
  protected readonly masks: Pointer;
  /** @internal */
  protected readonly result: Pointer;
  #disposed = false;

  constructor() {
    loadedMemory();
    this.masks = createdWord((out) => c.upk_masks_create(0, out));
    this.result = createdWord((out) => c.upk_result_create(0, out));
  }

  /** Notes which pixels of a picture count, in about a hundredth of its memory. */
  addMask(desc: MaskDesc): number {
    const { data, width, height, format = 'rgba', trim } = desc;
    const needed = width * height * (format === 'rgba' ? 4 : 1);
    if (!(data.length >= needed)) {
      throw new RangeError(`This picture needs ${needed} bytes, and has ${data.length}.`);
    }
    return withBlocks((blocks) => {
      const at = blocks.zeroed(C.sizeof_upk_mask_desc);
      setWord(at + C.upk_mask_desc_format, choose(formats, format));
      setWord(at + C.upk_mask_desc_pixels, blocks.bytes(data));
      setWord(at + C.upk_mask_desc_width, width);
      setWord(at + C.upk_mask_desc_height, height);
      setFloat(at + C.upk_mask_desc_cutoff, desc.cutoff ?? 0);
      setPixelRect(at + C.upk_mask_desc_frame, desc.frame);
      setBool(at + C.upk_mask_desc_rotated, desc.rotated);
      if (trim) {
        setWord(at + C.upk_mask_desc_trim_x, trim.x);
        setWord(at + C.upk_mask_desc_trim_y, trim.y);
        setWord(at + C.upk_mask_desc_trim_width, trim.width);
        setWord(at + C.upk_mask_desc_trim_height, trim.height);
      }
      return createdWord((out) => c.upk_masks_add(this.live(this.masks), at, out));
    });
  }

  /** Frees all of its memory. Any later call but this one throws. */
  dispose(): void {
    if (this.#disposed) return;
    this.destroy();
    c.upk_result_destroy(this.result);
    c.upk_masks_destroy(this.masks);
    this.#disposed = true;
  }

  /** @internal */
  protected live(object: Pointer): Pointer {
    if (this.#disposed) throw new Error('This object has been disposed of.');
    return object;
  }

  /** @internal */
  protected abstract destroy(): void;
}
