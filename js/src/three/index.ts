// `underpick/three`: picking for a three.js scene.
import type { Camera, Object3D } from 'three';
import { init } from '../wasm.js';
import { Picker } from './picker.js';
import type { Target } from './surface.js';

export type { ElementKind, SnapKind } from '../query.js';
export type { Selected, SelectedElements } from './elements.js';
export type { Picker, PickOptions, Region, SelectOptions, Snap, SnapOptions } from './picker.js';
export type { Position, Target } from './surface.js';

/**
 * `target` is the renderer, a canvas, or `{ width, height }`. With a renderer the picker sees
 * changes by itself once a frame has been drawn; otherwise, after `update()`.
 */
export async function createPicker(
  scene: Object3D,
  camera: Camera,
  target: Target,
): Promise<Picker> {
  // Callers in JavaScript have no compiler to tell them.
  const given = [scene, camera, target] as unknown[] as (
    Record<string, unknown> | null | undefined
  )[];
  if (!given[0]?.isObject3D) throw new TypeError('createPicker needs a scene first.');
  if (!given[1]?.isCamera) throw new TypeError('createPicker needs a camera second.');
  if (!given[2]?.domElement && !(Number(given[2]?.width) >= 0 && Number(given[2]?.height) >= 0)) {
    throw new TypeError('createPicker needs a renderer, a canvas or { width, height } third.');
  }
  await init();
  return new Picker(scene, camera, target);
}
