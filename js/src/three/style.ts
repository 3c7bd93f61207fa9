// What a material means for picking.
import { AlwaysDepth, MathUtils, type Material, type Plane, type Side } from 'three';
import type { ClipPlane } from '../scene.js';
import { Watch } from './watch.js';

/** It never changes: a material that does gets a new one. */
export interface Style {
  readonly material: Material;
  readonly side: Side;
  readonly cutOut: boolean;
  readonly transparent: boolean;
  readonly ignoresDepth: boolean;
  readonly decal: boolean;
  /** The renderer's planes leave it whole. */
  readonly unclipped: boolean;
  /** A place is drawn if all the planes of any one of these keep it. */
  readonly sections: readonly (readonly ClipPlane[])[];
  /** Of lines or points, in CSS pixels. */
  readonly width: number;
  readonly attenuated: boolean;
}

type AnyMaterial = Material &
  Partial<{ clipping: boolean; size: number; linewidth: number; sizeAttenuation: boolean }>;

const UNCUT = [[]];

export function seePlanes(watch: Watch, planes: readonly Plane[]): void {
  for (const { normal, constant } of planes) {
    watch.see(normal.x);
    watch.see(normal.y);
    watch.see(normal.z);
    watch.see(constant);
  }
}

/** An infinite constant is a common way to switch a plane off. */
export function toClipPlanes(planes: readonly Plane[]): ClipPlane[] {
  return planes.flatMap(({ normal, constant }) => {
    const along = MathUtils.clamp(-constant / normal.lengthSq(), -1e20, 1e20);
    const at = normal.clone().multiplyScalar(along);
    return normal.lengthSq() > 0 && !isNaN(at.lengthSq()) ? { at, normal: normal.clone() } : [];
  });
}

function sectionsOf(material: Material, planes: readonly Plane[]): Style['sections'] {
  const all = toClipPlanes(planes);
  if (!all.length) return UNCUT;
  return material.clipIntersection ? all.map((plane) => [plane]) : [all];
}

/** Whether two draw a triangle at the same places and depths. */
export function drawAlike(a: Style, b: Style): boolean {
  const plain = (style: Style) => !style.cutOut && style.sections === UNCUT;
  return (
    a === b ||
    (plain(a) &&
      plain(b) &&
      a.side === b.side &&
      a.ignoresDepth === b.ignoresDepth &&
      a.decal === b.decal &&
      a.unclipped === b.unclipped)
  );
}

export class MaterialWatch {
  /** The latest look in which it was checked. */
  look = -1;
  /** Undefined while the material is not drawn. */
  style: Style | undefined;
  readonly #watch = new Watch();

  refresh(material: AnyMaterial, localClipping: boolean): void {
    const { visible, side, transparent } = material;
    const unclipped = 'isShaderMaterial' in material && !material.clipping;
    const planes = localClipping && !unclipped ? material.clippingPlanes : null;
    const cutOut = material.alphaTest > 0;
    const ignoresDepth = !material.depthTest || material.depthFunc === AlwaysDepth;
    const decal =
      material.polygonOffset && material.polygonOffsetFactor + material.polygonOffsetUnits < 0;
    const width = material.size ?? material.linewidth ?? 1;
    const attenuated = material.sizeAttenuation ?? false;

    const watch = this.#watch;
    const flags = [visible, transparent, unclipped, cutOut, ignoresDepth, decal, attenuated];
    for (const flag of flags) watch.see(flag);
    watch.see(side);
    watch.see(width);
    if (planes) {
      watch.see(material.clipIntersection);
      seePlanes(watch, planes);
    }
    if (!watch.changed()) return;
    const sections = sectionsOf(material, planes ?? []);
    const drawing = { side, cutOut, transparent, ignoresDepth, decal, unclipped, sections };
    this.style = visible ? { material, ...drawing, width, attenuated } : undefined;
  }
}
