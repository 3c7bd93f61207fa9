// Objects that only their own `raycast` can find. A radius or an area is sampled with rays.
import { type Camera, type Intersection, type Object3D, Raycaster, Vector2, Vector3 } from 'three';
import type { Area, Vec2 } from '../query.js';
import type { Surface } from './surface.js';
import type { Drawable } from './thing.js';

/** About the most rays for a radius, and for one object in an area. */
const RAYS_FOR_A_RADIUS = 256;
const RAYS_FOR_AN_OBJECT = 1024;

const raycaster = new Raycaster();
const ndc = new Vector2();
const point = new Vector3();

/** Whether its `raycast` returns false, which tells a `Raycaster` to skip its children. */
export function hidesChildren(object: Object3D, camera: Camera): boolean {
  raycaster.camera = camera;
  raycaster.ray.origin.setScalar(1e30);
  raycaster.ray.direction.set(1, 0, 0);
  return (
    (object as { raycast(r: Raycaster, hits: Intersection[]): unknown }).raycast(raycaster, []) ===
    false
  );
}

/** A raycaster through the centre of a pixel. It lasts until the next call. */
export function aim(surface: Surface, camera: Camera, x: number, y: number): Raycaster {
  const { viewport } = surface;
  ndc.x = (2 * (x + 0.5 - viewport.x)) / viewport.width - 1;
  ndc.y = 1 - (2 * (y + 0.5 - viewport.y)) / viewport.height;
  raycaster.setFromCamera(ndc, camera);
  return raycaster;
}

function holds(area: Area, radius: number, x: number, y: number): boolean {
  if ('brush' in area) return Math.hypot(x - area.brush.x, y - area.brush.y) <= radius;
  if ('from' in area) return x < area.from.x !== x < area.to.x && y < area.from.y !== y < area.to.y;
  let inside = false;
  area.lasso.forEach((a, i, all) => {
    const b = all[(i + 1) % all.length];
    if (y < a.y !== y < b.y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) inside = !inside;
  });
  return inside;
}

function outlineOf(area: Area, radius: number): readonly Vec2[] {
  if ('lasso' in area) return area.lasso;
  if ('from' in area) return [area.from, area.to];
  return [-radius, radius].map((by) => ({ x: area.brush.x + by, y: area.brush.y + by }));
}

function spanOf(points: readonly Vec2[], axis: 'x' | 'y'): [number, number] {
  return [
    points.reduce((least, it) => Math.min(least, it[axis]), Infinity),
    points.reduce((most, it) => Math.max(most, it[axis]), -Infinity),
  ];
}

export interface Sample {
  /** Of the pixel, and of its centre in CSS pixels. */
  readonly pixel: Vec2;
  readonly at: Vec2;
}

export class Fallback {
  constructor(
    readonly surface: Surface,
    readonly camera: Camera,
    readonly objects: readonly Object3D[],
    readonly layers: number,
  ) {}

  /** All that is between the near and far planes at a pixel, the nearest first. */
  cast({ pixel }: Sample, objects = this.objects): Intersection[] {
    const { camera } = this;
    const caster = aim(this.surface, camera, pixel.x, pixel.y);
    caster.layers.mask = this.layers;
    const { near = 0, far = Infinity } = camera as { near?: number; far?: number };
    return caster.intersectObjects(objects as Object3D[], false).filter((hit) => {
      const depth = -point.copy(hit.point).applyMatrix4(camera.matrixWorldInverse).z;
      return depth >= near && depth <= far;
    });
  }

  /** The pixel under a point, and then some of those within a radius, the nearest first. */
  around(at: Vec2, radius: number): (Sample & { offset: number })[] {
    const { width, height, box, viewport } = this.surface;
    const x = Math.floor((at.x * width) / box.width);
    const y = Math.floor((at.y * height) / box.height);
    const [right, bottom] = [viewport.x + viewport.width, viewport.y + viewport.height];
    const onScreen = x >= 0 && y >= 0 && x < width && y < height;
    if (!onScreen || x < viewport.x || y < viewport.y || x >= right || y >= bottom) return [];
    const near = this.#grid([outlineOf({ brush: at }, radius)], RAYS_FOR_A_RADIUS)
      .map((it) => ({ ...it, offset: Math.hypot(it.at.x - at.x, it.at.y - at.y) }))
      .filter((it) => it.offset <= radius && (it.pixel.x !== x || it.pixel.y !== y));
    return [{ ...this.#sample(x, y), offset: 0 }, ...near.sort((a, b) => a.offset - b.offset)];
  }

  /** Some of the pixels of an area at which an object may show. */
  within(area: Area, radius: number, object: Object3D, wholly: boolean): Sample[] {
    const corners = this.#cornersOf(object);
    if (wholly && !corners?.every(({ x, y }) => holds(area, radius, x, y))) return [];
    const outlines = [outlineOf(area, radius), ...(corners ? [corners] : [])];
    const samples = this.#grid(outlines, RAYS_FOR_AN_OBJECT);
    return samples.filter(({ at }) => holds(area, radius, at.x, at.y));
  }

  #sample(x: number, y: number): Sample {
    const { width, height, box } = this.surface;
    const at = { x: ((x + 0.5) * box.width) / width, y: ((y + 0.5) * box.height) / height };
    return { pixel: { x, y }, at };
  }

  /** About so many pixels, spread over where the bounds of all the outlines overlap on screen. */
  #grid(outlines: (readonly Vec2[])[], most: number): Sample[] {
    const { surface } = this;
    const { box, viewport } = surface;
    const [[left, right], [top, bottom]] = (['x', 'y'] as const).map((axis) => {
      const size = axis === 'x' ? 'width' : 'height';
      const spans = outlines.map((outline) => spanOf(outline, axis));
      const scale = surface[size] / box[size];
      const starts = spans.map(([least]) => Math.floor(least * scale));
      const ends = spans.map(([, greatest]) => Math.ceil(greatest * scale));
      const last = Math.min(viewport[axis] + viewport[size], surface[size]);
      return [Math.max(0, viewport[axis], ...starts), Math.min(last, ...ends)];
    });
    const samples: Sample[] = [];
    if (!(left < right && top < bottom)) return samples;
    const step = Math.ceil(Math.sqrt(((right - left) * (bottom - top)) / most));
    for (let y = top + (Math.min(step, bottom - top) >> 1); y < bottom; y += step) {
      for (let x = left + (Math.min(step, right - left) >> 1); x < right; x += step) {
        samples.push(this.#sample(x, y));
      }
    }
    return samples;
  }

  /** Of its geometry's box on screen, if it has one that is all in front of the camera. */
  #cornersOf(object: Object3D): Vec2[] | undefined {
    const { geometry, material } = object as Partial<Drawable>;
    if (!geometry?.isBufferGeometry || 'isInstancedMesh' in object) return undefined;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    const { worldUnits, linewidth = 0 } = (material ?? {}) as {
      worldUnits?: boolean;
      linewidth?: number;
    };
    const bounds = geometry.boundingBox?.clone().applyMatrix4(object.matrixWorld);
    if (!bounds || bounds.isEmpty()) return undefined;
    const { min, max } = bounds.expandByScalar(worldUnits ? linewidth / 2 : 0);
    const { width, height, box, viewport } = this.surface;
    const corners: Vec2[] = [];
    for (let i = 0; i < 8; i++) {
      point.set(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
      if (!(point.applyMatrix4(this.camera.matrixWorldInverse).z < 0)) return undefined;
      point.applyMatrix4(this.camera.projectionMatrix);
      const x = viewport.x + ((1 + point.x) / 2) * viewport.width;
      const y = viewport.y + ((1 - point.y) / 2) * viewport.height;
      corners.push({ x: (x * box.width) / width, y: (y * box.height) / height });
    }
    return corners;
  }
}
