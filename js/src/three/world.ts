// One scene of the library, and what the things in it share.
import type { BufferGeometry, Material, Plane } from 'three';
import * as C from '../generated/headers.js';
import { copyPlanes } from '../scene.js';
import { type Pointer, c, check, createdWord, withBlocks } from '../wasm.js';
import { type Buffers, GeometryWatch } from './buffers.js';
import { type Chore, Chores, REST } from './chores.js';
import type { InstancedThing } from './instanced.js';
import type { Shape } from './shape.js';
import { MaterialWatch, type Style, seePlanes, toClipPlanes } from './style.js';
import type { Lens } from './surface.js';
import type { Thing } from './thing.js';
import { Watch } from './watch.js';

/** A commit mends the index for at least about so many changed instances. */
const MENDED_BY_A_COMMIT = 500;

export class World implements Chore {
  readonly scene: Pointer = createdWord((out) => c.upk_scene_create(0, out));
  readonly chores = new Chores();
  /** Shapes that may have lost their last user. */
  readonly unused = new Set<Shape>();
  /** Those with instances that are scanned where they lie. */
  readonly scanned = new Set<InstancedThing>();
  /** Those whose size depends on the lens. */
  readonly sized = new Set<Thing>();
  /** Counts the looks for changes. */
  look = 0;
  localClipping = true;
  /** Instances added or moved since the last commit. */
  changes = 0;

  readonly #geometries = new WeakMap<BufferGeometry, GeometryWatch>();
  readonly #materials = new WeakMap<Material, MaterialWatch>();
  #planes = new Watch();
  #commitsOwed = 0;

  constructor(public lens: Readonly<Lens>) {}

  buffersOf(geometry: BufferGeometry): Buffers {
    let watch = this.#geometries.get(geometry);
    if (!watch) this.#geometries.set(geometry, (watch = new GeometryWatch()));
    if (watch.look === this.look && watch.buffers) return watch.buffers;
    watch.look = this.look;
    return watch.refresh(geometry);
  }

  styleOf(material: Material | null | undefined): Style | undefined {
    if (!material) return undefined;
    let watch = this.#materials.get(material);
    if (!watch) this.#materials.set(material, (watch = new MaterialWatch()));
    if (watch.look !== this.look) watch.refresh(material, this.localClipping);
    watch.look = this.look;
    return watch.style;
  }

  clip(planes: readonly Plane[]): void {
    seePlanes(this.#planes, planes);
    if (!this.#planes.changed()) return;
    const own = toClipPlanes(planes);
    const status = withBlocks((blocks) =>
      c.upk_scene_set_clip_planes(this.scene, copyPlanes(blocks, own), own.length),
    );
    // So that they are refused again, and not passed over as unchanged.
    if (status !== C.UPK_OK) this.#planes = new Watch();
    check(status);
  }

  /** Only now, so that a shape which passes from one user to another is kept. */
  freeUnused(): void {
    for (const shape of this.unused) if (!shape.users.size) shape.dispose();
    this.unused.clear();
  }

  /** Each commit mends a part of the index, and no frames may come to make the rest. */
  commit(): void {
    check(c.upk_scene_commit(this.scene));
    if (this.changes >= MENDED_BY_A_COMMIT / 8) {
      this.#commitsOwed = Math.max(this.#commitsOwed, 8 + this.changes / MENDED_BY_A_COMMIT);
      this.chores.add(this, REST);
    }
    this.changes = 0;
  }

  step(): boolean {
    return c.upk_scene_commit(this.scene) !== C.UPK_OK || --this.#commitsOwed <= 0;
  }

  dispose(): void {
    this.freeUnused();
    this.chores.stop();
    c.upk_scene_destroy(this.scene);
  }
}
