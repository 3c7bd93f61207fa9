// Objects that are drawn once: meshes, lines, points and sprites.
import type { InstancedBufferGeometry, Matrix4, Sprite } from 'three';
import type { Vec2 } from '../query.js';
import type { Pointer } from '../wasm.js';
import type { Buffers } from './buffers.js';
import { isDrawable, placesOf } from './matrices.js';
import { Part } from './part.js';
import { type Drawable, type Range, Thing } from './thing.js';

/** Puts parts of one copy where a world matrix says, or with none takes them out of the scene. */
export function placeOnce(parts: readonly Part[], matrix?: readonly number[], offset?: Vec2): void {
  for (const part of parts) {
    const places = matrix && isDrawable(matrix) && placesOf(matrix, part.shape.anchor, offset);
    if (!places) part.empty();
    else if (part.count) part.move(0, 1, places);
    else part.fill(1, places);
  }
}

export function ownerAmong(parts: readonly Part[], copy: number, instance: Pointer): Part {
  return (parts.length > 1 ? parts.find((part) => part.owns(copy, instance)) : null) ?? parts[0];
}

export class SingleThing<Kind extends Drawable = Drawable> extends Thing<Kind> {
  readonly copyCount = 1;
  protected own: Part[] = [];

  partOf(copy: number, instance: Pointer): Part {
    return ownerAmong(this.own, copy, instance);
  }

  matrixOf(): Matrix4 {
    return this.object.matrixWorld;
  }

  protected plan(buffers: Buffers): void {
    for (const range of this.ranges(buffers.cornerCount)) this.planRange(buffers, range);
    if (this.own.length === 1) this.soleShape = this.own[0].shape;
  }

  protected planRange(buffers: Buffers, range: Range): void {
    const shape = this.shapeOf(buffers, range);
    for (const manner of this.mannersOf(range.style)) this.own.push(new Part(shape, manner, 1));
  }

  protected place(_: Buffers, planned: boolean): void {
    if (this.matrix.changed(this.object.matrixWorld.elements) || planned)
      this.placeAt(this.matrix.elements);
  }

  protected placeAt(matrix: readonly number[]): void {
    placeOnce(this.own, matrix);
  }

  protected parts(): Part[] {
    return this.own;
  }

  protected forgetParts(): void {
    this.own = [];
  }
}

/** A `Line2` or a `LineSegments2`, whose segments are the instances of its geometry. */
export class WideLineThing extends SingleThing<Drawable & { geometry: InstancedBufferGeometry }> {
  protected override seeMore(): void {
    this.watch.see(this.object.geometry.instanceCount);
  }

  protected override plan(buffers: Buffers): void {
    const { geometry, material } = this.object;
    const style = this.world.styleOf([material].flat()[0]);
    const count = Math.min(2 * Math.floor(geometry.instanceCount), buffers.cornerCount);
    if (style && count > 0) this.planRange(buffers, { start: 0, count, style });
  }
}

export class SpriteThing extends SingleThing<Sprite> {
  /** For a sprite that keeps its size on screen, CSS pixels for each unit of its scale; else 0. */
  get #screenScale(): number {
    const { focalLength, cssPixel } = this.world.lens;
    return this.object.material.sizeAttenuation ? 0 : focalLength / cssPixel;
  }

  protected override seeMore(): void {
    const { center, material } = this.object;
    this.watch.see(center.x);
    this.watch.see(center.y);
    this.watch.see(material.rotation);
    this.watch.see(this.#screenScale);
  }

  protected override planRange(buffers: Buffers, range: Range): void {
    const shape = this.shapeOf(buffers, range, true);
    const screenSized = this.#screenScale > 0;
    if (!this.object.material.sizeAttenuation) this.world.sized.add(this);
    for (const manner of this.mannersOf(range.style)) {
      this.own.push(new Part(shape, { ...manner, facesCamera: true, screenSized }, 1));
    }
  }

  protected override placeAt(m: readonly number[]): void {
    const { center, material } = this.object;
    const scale = this.#screenScale || 1;
    const width = scale * Math.hypot(m[0], m[1], m[2]);
    const height = scale * Math.hypot(m[4], m[5], m[6]);
    const [cos, sin] = [Math.cos(material.rotation), Math.sin(material.rotation)];
    const right = [cos * width, sin * width, 0, 0];
    const up = [-sin * height, cos * height, 0, 0];
    const flat = [...right, ...up, 0, 0, Math.max(width, height), 0, ...m.slice(12)];
    const [x, y] = [0, 1].map((i) => (0.5 - center.x) * right[i] + (0.5 - center.y) * up[i]);
    placeOnce(this.own, isFinite(x + y) ? flat : undefined, { x, y });
  }
}
