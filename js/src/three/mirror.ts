// Keeps the library's scene the same as the scene graph.
import type { Camera, Object3D } from 'three';
import * as C from '../generated/headers.js';
import { type Pointer, UnderpickError, getWord } from '../wasm.js';
import { hidesChildren } from './fallback.js';
import { makeThing, routeOf } from './kinds.js';
import type { Surface } from './surface.js';
import { SLOT_BITS, type Thing } from './thing.js';
import { MatrixWatch } from './watch.js';
import { World } from './world.js';

/** What is looked at together: a still subtree, or all else. */
class Zone {
  readonly things = new Set<Thing>();
  /** The objects that are asked by their own `raycast`. */
  others: Object3D[] = [];
  readonly matrix = new MatrixWatch();
  stale = true;
  /** The latest look that reached its root. */
  look = -1;

  constructor(readonly root: Object3D) {}
}

export function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  while (object && object !== ancestor) object = object.parent;
  return object !== null;
}

export class Mirror {
  readonly world: World;
  /** The objects that are asked by their own `raycast`. */
  others: Object3D[] = [];

  readonly #entries = new Map<Object3D, { thing: Thing; zone: Zone }>();
  /** Slot 0 is never used, so that no id is 0. */
  readonly #slots: (Thing | undefined)[] = [undefined];
  readonly #freeSlots: number[] = [];
  readonly #live: Zone;
  readonly #stills = new WeakMap<Object3D, Zone>();
  /** The still zones that are in the graph, or were at the last look. */
  readonly #zones = new Set<Zone>();

  constructor(
    root: Object3D,
    readonly surface: Surface,
  ) {
    this.world = new World(surface.lens);
    this.#live = new Zone(root);
  }

  /** Whose id is at this address. */
  thingAt(id: Pointer): Thing {
    const thing = this.#slots[getWord(id + 4) & ((1 << SLOT_BITS) - 1)];
    if (!thing) throw new UnderpickError(C.UPK_STALE_HANDLE);
    return thing;
  }

  thingOf(object: Object3D): Thing | undefined {
    return this.#entries.get(object)?.thing;
  }

  setStill(root: Object3D, still: boolean): void {
    if (!still) this.#stills.delete(root);
    else if (!this.#stills.has(root)) this.#stills.set(root, new Zone(root));
    this.wake(root);
  }

  /** Has the next look enter the still subtrees that hold this object, or are within it. */
  wake(object: Object3D): void {
    for (const zone of this.#zones) {
      zone.stale ||= isWithin(object, zone.root) || isWithin(zone.root, object);
    }
  }

  look(camera: Camera): void {
    const { world, surface } = this;
    const live = this.#live;
    const localClipping = surface.renderer ? !!surface.renderer.localClippingEnabled : true;
    if (localClipping !== world.localClipping) this.wake(live.root);
    world.localClipping = localClipping;
    world.look++;
    world.clip(surface.renderer?.clippingPlanes ?? []);
    this.#followLens();

    live.others = [];
    this.#visit(live.root, live, camera);
    this.#sweep(live);
    for (const zone of this.#zones) this.#sweepStill(zone);
    this.others = live.others.concat(Array.from(this.#zones, (zone) => zone.others).flat());
    world.freeUnused();
    world.commit();
  }

  /** Between looks: the camera or the canvas may have changed. */
  followLens(): void {
    if (!this.#followLens()) return;
    this.world.freeUnused();
    this.world.commit();
  }

  #followLens(): boolean {
    const { world, surface } = this;
    if (world.lens === surface.lens) return false;
    world.lens = surface.lens;
    for (const thing of [...world.sized]) thing.refresh();
    return true;
  }

  #visit(object: Object3D, zone: Zone, camera: Camera): void {
    if (!object.visible) return;
    const still = zone === this.#live ? this.#stills.get(object) : undefined;
    if (still) {
      this.#zones.add(still);
      still.look = this.world.look;
      still.stale = still.matrix.changed(object.matrixWorld.elements) || still.stale;
      if (!still.stale) return;
      still.others = [];
      zone = still;
    }
    const route = routeOf(object);
    // The library reads no layers as the first.
    if (route === 'library' && object.layers.mask) this.#refresh(object, zone);
    if (route === 'raycast') {
      zone.others.push(object);
      if (object.children.length && hidesChildren(object, camera)) return;
    }
    for (const child of object.children) this.#visit(child, zone, camera);
  }

  #refresh(object: Object3D, zone: Zone): void {
    let entry = this.#entries.get(object);
    if (!entry) {
      const slot = this.#freeSlots.pop() ?? this.#slots.length;
      if (slot >> SLOT_BITS) throw new UnderpickError(C.UPK_NO_MEMORY, 'too many objects');
      entry = { thing: (this.#slots[slot] = makeThing(this.world, object, slot)), zone };
      this.#entries.set(object, entry);
      zone.things.add(entry.thing);
    } else if (entry.zone !== zone) {
      entry.zone.things.delete(entry.thing);
      (entry.zone = zone).things.add(entry.thing);
    }
    entry.thing.look = this.world.look;
    entry.thing.refresh();
  }

  #sweepStill(zone: Zone): void {
    if (zone.look === this.world.look) {
      if (zone.stale) this.#sweep(zone);
      zone.stale = false;
      return;
    }
    const gone = this.#stills.get(zone.root) !== zone || !isWithin(zone.root, this.#live.root);
    // One that stays hidden was swept in the first look that missed it.
    if (gone || zone.look === this.world.look - 1) this.#sweep(zone, gone);
    if (gone) this.#zones.delete(zone);
    zone.others = [];
    zone.stale = true;
  }

  /** Of the things that this look did not reach, hides those that are still in the graph. */
  #sweep(zone: Zone, dropAll = false): void {
    for (const thing of zone.things) {
      if (thing.look === this.world.look) continue;
      if (!dropAll && isWithin(thing.object, this.#live.root)) {
        thing.hide();
        continue;
      }
      thing.dispose();
      zone.things.delete(thing);
      this.#entries.delete(thing.object);
      this.#slots[thing.slot] = undefined;
      this.#freeSlots.push(thing.slot);
    }
  }

  dispose(): void {
    this.world.look++;
    for (const zone of [this.#live, ...this.#zones]) this.#sweep(zone, true);
    this.#zones.clear();
    this.others = this.#live.others = [];
    this.world.dispose();
  }
}
