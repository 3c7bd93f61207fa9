// Matrices as the library takes them: affine, finite, and in floats.
import { Vector3 } from 'three';
import type { Vec2, Vec3 } from '../query.js';
import { type Pointer, f32, scratch } from '../wasm.js';
import { MATRIX_BYTES, type Places } from './part.js';

/** Within what the library allows a transform, and a bone. */
const LARGEST = 1e11;
const FARTHEST = 1e29;

function linearSize(m: ArrayLike<number>, at: number): number {
  let sum = 0;
  for (let i = at; i < at + 12; i += 4)
    sum += Math.abs(m[i]) + Math.abs(m[i + 1]) + Math.abs(m[i + 2]);
  return sum;
}

function isAffine(m: ArrayLike<number>, at: number): boolean {
  const { abs } = Math;
  return abs(m[at + 3]) + abs(m[at + 7]) + abs(m[at + 11]) + abs(m[at + 15] - 1) < 5e-5;
}

function shift(m: ArrayLike<number>, at: number): number {
  return Math.abs(m[at + 12]) + Math.abs(m[at + 13]) + Math.abs(m[at + 14]);
}

/** Whether the library takes these 16 numbers as they are. */
export function isSoundTransform(m: ArrayLike<number>, at = 0): boolean {
  return linearSize(m, at) + shift(m, at) < LARGEST && isAffine(m, at);
}

/** Whether anything could be drawn with this world matrix. */
export function isDrawable(m: ArrayLike<number>): boolean {
  const size = linearSize(m, 0);
  return size > 0 && size < LARGEST && shift(m, 0) < FARTHEST && isAffine(m, 0);
}

/** Makes a transform that is not sound shrink everything to nothing. */
export function mendTransform(at: Pointer): void {
  const first = at >> 2;
  if (isSoundTransform(f32, first)) return;
  f32.fill(0, first, first + 15);
  f32[first + 15] = 1;
}

const transformStruct = scratch(MATRIX_BYTES);
const single = { transforms: 0, origin: new Vector3() };

/**
 * Splits a world matrix so that its place stays in doubles. That place also makes up for what the
 * floats of the rest lose at `anchor`, which is much for vertices that are far from their own
 * origin. The answer lasts until the next call.
 */
export function placesOf(m: readonly number[], anchor: Vec3, offset?: Vec2): Places {
  single.transforms ||= transformStruct();
  const first = single.transforms >> 2;
  for (let i = 0; i < 12; i++) f32[first + i] = m[i];
  f32[first + 12] = offset?.x ?? 0;
  f32[first + 13] = offset?.y ?? 0;
  f32[first + 15] = 1;
  const lost = (i: number) => m[i] - f32[first + i];
  for (let row = 0; row < 3; row++) {
    const atAnchor = lost(row) * anchor.x + lost(4 + row) * anchor.y + lost(8 + row) * anchor.z;
    single.origin.setComponent(row, m[12 + row] + atAnchor);
  }
  return single;
}
