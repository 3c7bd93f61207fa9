// Decides how each object is picked.
import {
  BatchedMesh,
  InstancedMesh,
  Line,
  Mesh,
  Object3D,
  Points,
  SkinnedMesh,
  Sprite,
} from 'three';
import { BatchedThing, canReadBatch } from './batched.js';
import { InstancedThing } from './instanced.js';
import { LOOP, POINTS, SEGMENTS, STRIP, TRIANGLES, type Topology } from './shape.js';
import { SingleThing, SpriteThing, WideLineThing } from './single.js';
import type { Drawable, Thing } from './thing.js';
import type { World } from './world.js';

/** The classes that the library draws, each before those that it extends. */
const CLASSES = [SkinnedMesh, InstancedMesh, BatchedMesh, Mesh, Line, Points, Sprite];

/** By the library, by its own `raycast`, or not at all. */
export type Route = 'library' | 'raycast' | 'none';

function isWideLine(object: Object3D): boolean {
  return 'isLineSegments2' in object;
}

export function routeOf(object: Object3D): Route {
  /* eslint-disable @typescript-eslint/unbound-method -- they are only compared */
  const { raycast } = object;
  if (raycast === Mesh.prototype.raycast && object instanceof Mesh) return 'library';
  if (raycast === Object3D.prototype.raycast || 'isLOD' in object) return 'none';
  if (isWideLine(object)) {
    const { worldUnits } = (object as Drawable).material as { worldUnits?: boolean };
    return worldUnits || Object.hasOwn(object, 'raycast') ? 'raycast' : 'library';
  }
  const own = CLASSES.find((it) => object instanceof it);
  if (!own || (own === BatchedMesh && !canReadBatch(object))) return 'raycast';
  if (raycast === own.prototype.raycast) return 'library';
  /* eslint-enable @typescript-eslint/unbound-method */

  // three-mesh-bvh's raycast is only a quicker way to the same answers.
  const accelerated = 'boundsTrees' in object || 'boundsTree' in (object as Drawable).geometry;
  return accelerated && raycast.length === 2 ? 'library' : 'raycast';
}

function topologyOf(object: Object3D): Topology {
  if (object instanceof Points) return POINTS;
  if (!(object instanceof Line)) return TRIANGLES;
  return 'isLineSegments' in object ? SEGMENTS : 'isLineLoop' in object ? LOOP : STRIP;
}

/** For an object whose route is the library. */
export function makeThing(world: World, object: Object3D, slot: number): Thing {
  if (isWideLine(object)) {
    return new WideLineThing(world, object as WideLineThing['object'], slot, SEGMENTS);
  }
  if (object instanceof InstancedMesh) {
    return new InstancedThing(world, object as InstancedMesh, slot, TRIANGLES);
  }
  if (object instanceof BatchedMesh) return new BatchedThing(world, object, slot, TRIANGLES);
  if (object instanceof Sprite) return new SpriteThing(world, object as Sprite, slot, TRIANGLES);
  return new SingleThing(world, object as Drawable, slot, topologyOf(object));
}
