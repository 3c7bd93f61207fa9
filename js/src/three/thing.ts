// What the library holds of one drawable object. Its subclasses place the parts.
import { DoubleSide, MathUtils } from 'three';
import type { BufferGeometry, Material, Matrix4, Object3D } from 'three';
import * as C from '../generated/headers.js';
import { type Pointer, getWord } from '../wasm.js';
import type { Buffers } from './buffers.js';
import type { Manner, Part } from './part.js';
import { Pose, boneCountOf } from './pose.js';
import { POINTS, Shape, TRIANGLES, type Topology, primitiveCount } from './shape.js';
import { type Style, drawAlike } from './style.js';
import { MatrixWatch, Watch } from './watch.js';
import type { World } from './world.js';

export interface Drawable extends Object3D {
  geometry: BufferGeometry;
  material: Material | Material[];
  morphTargetInfluences?: number[];
}

/** Corners that are drawn with one style. */
export interface Range {
  start: number;
  count: number;
  style: Style;
}

/** The upper half of an id is the order of drawing, and then a thing's slot in so many bits. */
export const SLOT_BITS = 22;
const LAST_DRAWN = 1023;

/** The smaller id wins a tie, as what is drawn later does on screen. */
function upperIdOf(slot: number, renderOrder: number, transparent: boolean): number {
  const order =
    MathUtils.clamp(Math.round(renderOrder) || 0, -255, 255) + (transparent ? 768 : 256);
  return (LAST_DRAWN - order) * 2 ** SLOT_BITS + slot;
}

export abstract class Thing<Kind extends Drawable = Drawable> {
  /** The latest look that reached it. */
  look = -1;
  /** The upper half of its ids. */
  id = 0;
  pose: Pose | undefined;

  /** Set if it has one part, which spares a large selection many cache misses. */
  protected soleShape: Shape | undefined;
  protected readonly watch = new Watch();
  protected readonly matrix = new MatrixWatch();
  #state: 'hidden' | 'changing' | 'shown' = 'hidden';

  constructor(
    readonly world: World,
    readonly object: Kind,
    readonly slot: number,
    readonly topology: Topology,
  ) {}

  /** How many ids it has. */
  abstract readonly copyCount: number;

  /** The part that has this copy, with the handle at `instance`. */
  abstract partOf(copy: number, instance: Pointer): Part;

  /** The shape of a hit, or of a run of elements. */
  shapeAt(id: Pointer, instance: Pointer): Shape {
    return this.soleShape ?? this.partOf(getWord(id), instance).shape;
  }

  /** A copy's world matrix, which may be written to `target`. */
  abstract matrixOf(copy: number, target: Matrix4): Matrix4;

  /** Gives a hit the number of its copy, by the name that three.js has for that. */
  nameCopy?(hit: { instanceId?: number; batchId?: number }, copy: number): void;

  /** Makes the parts, with no instances yet. */
  protected abstract plan(buffers: Buffers): void;

  /** Brings the instances up to date, or adds them if it has just been planned. */
  protected abstract place(buffers: Buffers, planned: boolean): void;

  protected abstract parts(): Iterable<Part>;

  protected abstract forgetParts(): void;

  /** Shows the watch all else that the parts depend on. */
  protected seeMore?(): void;

  refresh(): void {
    const { object, world, watch } = this;
    const { geometry, material } = object;
    const buffers = world.buffersOf(geometry);
    const boneCount = boneCountOf(object, buffers.morphCount);
    watch.see(buffers);
    watch.see(boneCount);
    watch.see(geometry.drawRange.start);
    watch.see(geometry.drawRange.count);
    watch.see(object.layers.mask);
    watch.see(object.renderOrder);
    if (Array.isArray(material)) {
      for (const { start, count, materialIndex = 0 } of geometry.groups) {
        watch.see(start);
        watch.see(count);
        watch.see(world.styleOf(material[materialIndex]));
      }
    } else {
      watch.see(world.styleOf(material));
    }
    if (this.topology !== TRIANGLES) watch.see(world.lens);
    this.seeMore?.();

    const planned = watch.changed() || this.#state !== 'shown';
    if (planned) this.dispose();
    // If what follows fails, the next look starts afresh.
    this.#state = 'changing';
    if (planned) this.#planAnew(buffers, boneCount);
    this.pose?.follow(object);
    this.place(buffers, planned);
    this.#state = 'shown';
  }

  #planAnew(buffers: Buffers, boneCount: number | undefined): void {
    const { object, world } = this;
    const transparent = [object.material].flat().some((it) => world.styleOf(it)?.transparent);
    this.id = upperIdOf(this.slot, object.renderOrder, transparent);
    if (boneCount !== undefined)
      this.pose = new Pose(boneCount, buffers.morphCount, this.copyCount);
    if (this.topology !== TRIANGLES) world.sized.add(this);
    this.plan(buffers);
  }

  /** Takes it out of the scene, but keeps its shapes and their trees for when it shows again. */
  hide(): void {
    if (this.#state === 'hidden') return;
    for (const part of this.parts()) part.empty();
    this.world.sized.delete(this);
    this.#state = 'hidden';
  }

  dispose(): void {
    this.hide();
    for (const part of this.parts()) part.dispose();
    this.forgetParts();
    this.pose?.dispose();
    this.pose = this.soleShape = undefined;
  }

  /** What is drawn of the first `limit` corners. Groups that are picked alike become one range. */
  protected ranges(limit: number): Range[] {
    const { geometry, material } = this.object;
    const { drawRange } = geometry;
    const materials = [material].flat();
    const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity }];
    const ranges: Range[] = [];
    for (const group of groups) {
      const style = this.world.styleOf(materials[group.materialIndex ?? 0]);
      const start = Math.floor(Math.max(group.start, drawRange.start, 0));
      const end = Math.min(group.start + group.count, drawRange.start + drawRange.count, limit);
      const count = Math.floor(end - start);
      if (!style || !(primitiveCount({ topology: this.topology, count }) > 0)) continue;
      const last = this.topology === TRIANGLES ? ranges.at(-1) : undefined;
      const follows = last && last.start + last.count === start && last.count % 3 === 0;
      if (follows && drawAlike(last.style, style)) last.count += count;
      else ranges.push({ start, count, style });
    }
    return ranges;
  }

  protected shapeOf(buffers: Buffers, { start, count, style }: Range, twoSided = false): Shape {
    const { topology, world } = this;
    const stroke = topology !== TRIANGLES;
    const widthInWorld = topology === POINTS && style.attenuated && world.lens.focalLength > 0;
    const shape = Shape.of(world, buffers, {
      topology,
      start,
      count,
      side: stroke || twoSided ? DoubleSide : style.side,
      material: stroke || style.cutOut ? style.material : undefined,
      widthInWorld,
      boneCount: this.pose?.boneCount,
    });
    if (stroke) shape.setWidth(this.#widthOf(style, widthInWorld));
    return shape;
  }

  #widthOf(style: Style, inWorld: boolean): number {
    const { pixelRatio, widestLine, height, focalLength } = this.world.lens;
    const native = 'isLine' in this.object;
    const width = inWorld
      ? (style.width * height) / (2 * focalLength)
      : Math.min(style.width * pixelRatio, native ? widestLine : Infinity);
    return Math.min(Math.max(width || 0, inWorld ? 1e-30 : 1), C.UPK_MAX_VIEW_SIZE);
  }

  /** One for each of a style's sections. */
  protected mannersOf(style: Style): Manner[] {
    const { layers, renderOrder } = this.object;
    // What ignores depth and is drawn first is a backdrop.
    const onTop = style.ignoresDepth && renderOrder >= 0;
    const stacking = style.decal ? C.UPK_STACKING_DECAL : C.UPK_STACKING_NORMAL;
    return style.sections.map((planes) => ({
      id: this.id,
      layers: layers.mask,
      stacking: onTop ? C.UPK_STACKING_ON_TOP : stacking,
      unclipped: style.unclipped,
      planes,
      facesCamera: false,
      screenSized: false,
      pose: this.pose,
    }));
  }
}
