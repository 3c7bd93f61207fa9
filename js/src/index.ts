// `underpick`: scenes and sprites, for any renderer.
export type { MaskDesc } from './method.js';
export { BLOCKER } from './query.js';
export type { ElementKind, Query, Rect, SnapKind, Vec2, Vec3, View } from './query.js';
export type { Elements, Hit, Result } from './result.js';
export { Scene } from './scene.js';
export type { ClipPlane, InstanceDesc, MeshDesc, Place, SolidDesc } from './scene.js';
export { Sprites, type SpriteDesc } from './sprites.js';
export { UnderpickError, init, memoryUsage } from './wasm.js';
