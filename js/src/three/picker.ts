import type { Camera, Intersection, Layers, Object3D } from 'three';
import * as C from '../generated/headers.js';
import type { Area, ElementKind, Query, Rect, SnapKind } from '../query.js';
import { knows, readSnap, readVertices } from '../result.js';
import { type Pointer, c, getDouble, getWord } from '../wasm.js';
import { Asker } from './asker.js';
import { type Selected, type SelectedElements, readElements } from './elements.js';
import { Fallback, type Sample } from './fallback.js';
import { Describer, shapeOfHit } from './intersection.js';
import { Mirror, isWithin } from './mirror.js';
import { type Position, Surface, type Target } from './surface.js';

export interface Filter {
  /** What is on none of these neither answers nor hides. Default: the camera's. */
  layers?: Layers;
  /** Nor do these objects, or their descendants. */
  ignore?: readonly Object3D[];
}

export interface PickOptions extends Filter {
  /** In CSS pixels. What shows nearest the point within it is picked. Default 0. */
  radius?: number;
  /** With a radius, the nearest in depth wins instead, as suits a cloud. */
  frontmost?: boolean;
}

export interface SelectOptions extends Filter {
  /** Hidden things too. */
  through?: boolean;
  /** Only what is wholly inside. */
  inside?: boolean;
  /** With `through`: also what is too small to cover a pixel's centre. */
  tiny?: boolean;
}

export interface SnapOptions extends Filter {
  /** In CSS pixels. Default 10. */
  radius?: number;
  /** Default: vertex, midpoint, edge and surface. Of those given, they win in the type's order. */
  to?: readonly SnapKind[];
  /** Degrees by which faces must bend for their edge to count. Default 1. */
  crease?: number;
}

/** Its `point` is the exact place. */
export interface Snap extends Intersection {
  snap: SnapKind;
  /** The edge's two, or the vertex twice. */
  vertices?: [number, number];
}

/** A box between opposite corners, a lasso, or a disc. */
export type Region =
  { from: Position; to: Position } | readonly Position[] | { at: Position; radius: number };

/** A hit, with what ranks it. */
interface Ranked {
  readonly hit: Intersection;
  readonly offset: number;
  readonly onTop: boolean;
}

const USUAL_SNAPS: readonly SnapKind[] = ['vertex', 'midpoint', 'edge', 'surface'];
const CLOSE = 1.5;
const NO_OPTIONS = {};

function compare(a: Ranked, b: Ranked, frontmost: boolean | undefined): number {
  const byDepth = Number(b.onTop) - Number(a.onTop) || a.hit.distance - b.hit.distance;
  return frontmost ? byDepth : a.offset - b.offset || byDepth;
}

const isSameCopy = (a: Intersection, b: Intersection) =>
  a.object === b.object && a.instanceId === b.instanceId && a.batchId === b.batchId;

/** Picks what a camera shows of a scene. The camera and the canvas are read at each call. */
export class Picker {
  /** The part of the canvas that the camera fills, in CSS pixels. Default: the renderer's. */
  viewport: Rect | null = null;

  readonly #surface: Surface;
  readonly #mirror: Mirror;
  readonly #asker: Asker;
  readonly #describer: Describer;
  #frame: number | undefined;
  #stale = true;
  #disposed = false;

  /** @internal */
  constructor(root: Object3D, camera: Camera, target: Target) {
    this.#surface = new Surface(target);
    this.#mirror = new Mirror(root, this.#surface);
    this.#asker = new Asker(this.#mirror);
    this.#describer = new Describer(this.#surface, camera);
    try {
      // So that trees are on their way. The first query looks again, at the scene as it is by then.
      this.update();
      this.#stale = true;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get camera(): Camera {
    return this.#describer.camera;
  }

  set camera(camera: Camera) {
    this.#describer.camera = camera;
  }

  /** What shows at a point, or null. */
  pick(position: Position, options: PickOptions = NO_OPTIONS): Intersection | null {
    this.#prepare();
    const { radius, frontmost } = options;
    const at = this.#surface.locate(position);
    const count =
      (this.#triesCloseFirst(options) && this.#ask({ at, radius: CLOSE, maxHits: 1 }, options)) ||
      this.#ask({ at, radius, frontmost, maxHits: 1 }, options);
    if (!this.#mirror.others.length) return count ? this.#describe(this.#hit(0)) : null;

    let best = count ? this.#rank(this.#hit(0)) : undefined;
    const fallback = this.#fallback(options);
    for (const sample of fallback.around(at, radius ?? 0)) {
      if (best && !frontmost && sample.offset > best.offset) break;
      const hit = fallback.cast(sample).at(0);
      const other = hit && { hit, offset: sample.offset, onTop: false };
      if (other && (!best || compare(other, best, frontmost) < 0)) best = other;
    }
    return best?.hit ?? null;
  }

  /** Each object or instance at a point, hidden or not, from front to back. */
  pickAll(position: Position, options: PickOptions = NO_OPTIONS): Intersection[] {
    this.#prepare();
    const { radius, frontmost } = options;
    const at = this.#surface.locate(position);
    const length = this.#ask({ at, radius, frontmost, through: true }, options);
    const ranked = Array.from({ length }, (_, i) => this.#rank(this.#hit(i)));
    const fallback = this.#fallback(options);
    for (const sample of fallback.objects.length ? fallback.around(at, radius ?? 0) : []) {
      for (const hit of fallback.cast(sample)) {
        if (ranked.some((it) => isSameCopy(it.hit, hit))) continue;
        const other = { hit, offset: sample.offset, onTop: false };
        const behind = ranked.findIndex((it) => compare(other, it, frontmost) < 0);
        ranked.splice(behind < 0 ? ranked.length : behind, 0, other);
      }
    }
    return ranked.map(({ hit }) => hit);
  }

  /** One hit for each object or instance that shows in a region, in no set order. */
  select(region: Region, options: SelectOptions = NO_OPTIONS): Intersection[] {
    this.#prepare();
    const { through, inside, tiny } = options;
    const area = this.#areaOf(region);
    const count = this.#ask({ ...area, through, inside, tiny }, options);
    const hits: Intersection[] = [];
    for (let i = 0; i < count; i++) {
      const hit = this.#hit(i);
      hits.push(this.#describer.briefly(this.#mirror.thingAt(hit + C.upk_hit_id), hit));
    }
    return hits.concat(this.#selectOthers(area, options));
  }

  /** The same objects and instances with no place on each, which is quicker. */
  selectObjects(region: Region, options: SelectOptions = NO_OPTIONS): Selected[] {
    this.#prepare();
    const { through, inside, tiny } = options;
    const area = this.#areaOf(region);
    const count = this.#ask({ ...area, through, inside, tiny, idsOnly: true }, options);
    const ids = c.upk_result_ids(this.#asker.result);
    const all: Selected[] = [];
    for (let id = ids; all.length < count; id += 8) {
      const thing = this.#mirror.thingAt(id);
      const found: Selected = { object: thing.object };
      thing.nameCopy?.(found, getWord(id));
      all.push(found);
    }
    return all.concat(this.#selectOthers(area, options));
  }

  /** The vertices, edges or faces in a region, for each object or instance that has any there. */
  selectElements(
    region: Region,
    elements: ElementKind,
    options: Omit<SelectOptions, 'tiny'> = NO_OPTIONS,
  ): SelectedElements[] {
    this.#prepare();
    const { through, inside } = options;
    const count = this.#ask({ ...this.#areaOf(region), elements, through, inside }, options);
    return count ? readElements(this.#mirror, this.#asker.result, elements) : [];
  }

  /** The visible place to snap to near a point, or null. */
  snap(position: Position, options: SnapOptions = NO_OPTIONS): Snap | null {
    this.#prepare();
    const { radius = 10, to = USUAL_SNAPS, crease } = options;
    const at = this.#surface.locate(position);
    const count = this.#ask({ at, radius, snap: to, crease, maxHits: 1 }, options);
    const hit = count && this.#hit(0);
    const snap = hit ? readSnap(hit) : undefined;
    if (!snap || snap === 'surface') {
      const picked = to.includes('surface') ? this.pick(at, { ...options, radius }) : null;
      return picked && { ...picked, snap: 'surface' };
    }
    const thing = this.#mirror.thingAt(hit + C.upk_hit_id);
    const found: Snap = { ...this.#describer.placeOnly(thing, hit), snap };
    if (knows(hit, C.UPK_FIELD_VERTICES)) found.vertices = readVertices(hit);
    if (snap === 'centre') {
      const shape = shapeOfHit(thing, hit);
      found.faceIndex = Math.floor(shape.cornerOf(getWord(hit + C.upk_hit_primitive)) / 3);
    }
    return found;
  }

  /** Looks for changes now. Given an object, it also looks in the still subtrees around or in it. */
  update(object?: Object3D): void {
    this.#stale = true;
    if (object) this.#mirror.wake(object);
    this.#prepare();
  }

  /** Promises that nothing within this object changes, so that looks for changes skip it. */
  setStill(object: Object3D, still = true): void {
    this.#mirror.setStill(object, still);
    this.#stale = true;
  }

  /** Frees all that it holds. Any later query throws. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#asker.dispose();
    this.#mirror.dispose();
    this.#surface.dispose();
  }

  #prepare(): void {
    if (this.#disposed) throw new Error('This picker has been disposed of.');
    const { frame } = this.#surface;
    this.#surface.measure(this.camera, this.viewport);
    const look = this.#stale || frame !== this.#frame;
    // If this fails, the next query tries again.
    this.#stale = true;
    if (look) this.#mirror.look(this.camera);
    else this.#mirror.followLens();
    this.#stale = false;
    this.#frame = frame;
  }

  /** Returns how many hits there are. */
  #ask(query: Query, { layers = this.camera.layers, ignore }: Filter): number {
    if (this.#surface.isEmpty || !layers.mask) return 0;
    const { chores } = this.#mirror.world;
    const timed = chores.pending;
    if (timed) chores.catchUp();
    const start = timed ? performance.now() : 0;
    query.layers = layers.mask;
    const count = this.#asker.ask(this.#surface.writeView(this.camera), query, ignore);
    if (timed) chores.owe(performance.now() - start);
    return count;
  }

  /** A disc costs time for each line and point in it, and in a cloud one is mostly close by. */
  #triesCloseFirst({ radius = 0, frontmost }: PickOptions): boolean {
    const { sized, chores } = this.#mirror.world;
    // With no trees yet, a second query would scan everything again.
    return (
      radius > 2 * CLOSE && radius < Infinity && !frontmost && sized.size > 0 && !chores.pending
    );
  }

  #hit(rank: number): Pointer {
    return c.upk_result_hit(this.#asker.result, rank);
  }

  #describe(hit: Pointer): Intersection {
    return this.#describer.inFull(this.#mirror.thingAt(hit + C.upk_hit_id), hit);
  }

  #rank(hit: Pointer): Ranked {
    const thing = this.#mirror.thingAt(hit + C.upk_hit_id);
    const { manner } = thing.partOf(getWord(hit + C.upk_hit_id), hit + C.upk_hit_instance);
    const onTop = manner.stacking === C.UPK_STACKING_ON_TOP;
    return { hit: this.#describe(hit), offset: getDouble(hit + C.upk_hit_offset), onTop };
  }

  #areaOf(region: Region): Area & { radius?: number } {
    const surface = this.#surface;
    if (Array.isArray(region)) return { lasso: region.map((it: Position) => surface.locate(it)) };
    if ('from' in region)
      return { from: surface.locate(region.from), to: surface.locate(region.to) };
    if ('radius' in region) return { brush: surface.locate(region.at), radius: region.radius };
    throw new TypeError('A region is { from, to }, an array of points, or { at, radius }.');
  }

  #fallback({ layers = this.camera.layers, ignore = [] }: Filter): Fallback {
    const objects = (this.#surface.isEmpty ? [] : this.#mirror.others).filter(
      (object) => object.layers.test(layers) && !ignore.some((root) => isWithin(object, root)),
    );
    return new Fallback(this.#surface, this.camera, objects, layers.mask);
  }

  #selectOthers(area: Area & { radius?: number }, options: SelectOptions): Intersection[] {
    const { through, inside } = options;
    const hits: Intersection[] = [];
    const fallback = this.#fallback(options);
    for (const object of fallback.objects) {
      const found: Intersection[] = [];
      for (const sample of fallback.within(area, area.radius ?? 0, object, inside ?? false)) {
        for (const hit of fallback.cast(sample, [object])) {
          if (found.some((it) => isSameCopy(it, hit))) continue;
          if (through || this.#shows(hit, sample, fallback, options)) found.push(hit);
        }
      }
      hits.push(...found);
    }
    return hits;
  }

  /** Whether nothing is in front of what an object's own `raycast` found. */
  #shows(hit: Intersection, sample: Sample, fallback: Fallback, filter: Filter): boolean {
    const own = { hit, offset: 0, onTop: false };
    const count = this.#ask({ at: sample.at, maxHits: 1 }, filter);
    if (count && compare(this.#rank(this.#hit(0)), own, true) < 0) return false;
    return fallback.cast(sample).every((other) => other.distance >= hit.distance);
  }
}
