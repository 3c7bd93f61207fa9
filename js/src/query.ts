// Views and queries, and how they are written as the library's structs.
import * as C from './generated/headers.js';
import {
  type Blocks,
  type Pointer,
  UnderpickError,
  choose,
  scratch,
  setBool,
  setDouble,
  setHandle,
  setVec2,
  setVec3,
  setWord,
} from './wasm.js';

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export interface Vec3 extends Vec2 {
  readonly z: number;
}

/** (x, y) is the top left corner. */
export interface Rect extends Vec2 {
  readonly width: number;
  readonly height: number;
}

/** As an id: it hides what is behind it, and is no answer itself. */
export const BLOCKER = -1;

/** How the canvas and the world relate. Without `projection` it is 2D, with y downwards. */
export interface View {
  /** Of the drawing buffer, in pixels. */
  width: number;
  height: number;
  /** The canvas's size in the units of queries, such as CSS pixels. Default: the same. */
  window?: Vec2;
  /** In pixels from the top left. Default: all. */
  viewport?: Rect;
  /** 16 numbers, column-major. */
  viewMatrix?: ArrayLike<number>;
  projection?: ArrayLike<number>;
  /** Whose clip space `projection` was made for. It has no default. */
  clip?: 'webgl' | 'webgpu';
  reversedZ?: boolean;
  /** The world point that the matrices call zero; in 2D, the one at the top left. */
  origin?: Vec2 & { readonly z?: number };
  /** In 2D, window units for each world unit. Default 1. */
  zoom?: number;
}

export type SnapKind = 'vertex' | 'midpoint' | 'edge' | 'centre' | 'surface';
export type ElementKind = 'vertices' | 'edges' | 'faces';

/** A box between two opposite corners, a lasso, or a disc. */
export type Area = { from: Vec2; to: Vec2 } | { lasso: readonly Vec2[] } | { brush: Vec2 };

export interface QueryOptions {
  /** Around `at` or `brush` in window units; around a ray in world units. */
  radius?: number;
  /** Hidden things too. */
  through?: boolean;
  /** Areas: only what is wholly inside. */
  inside?: boolean;
  /** Areas: only what has its centre inside. */
  centres?: boolean;
  /** See-through areas: also what is too small to cover a pixel's centre. */
  tiny?: boolean;
  /** With a radius: the nearest in depth wins, and not the nearest on screen. */
  frontmost?: boolean;
  /** A bit each. Default: all. */
  layers?: number;
  /** An id that takes no part. */
  ignore?: number;
  /** The one id that can answer; the rest only hide. */
  only?: number;
  maxHits?: number;
  /** @internal */
  idsOnly?: boolean;
  /** Finds these, and not whole things. */
  elements?: ElementKind;
  /** Finds the place to snap to, of these kinds. */
  snap?: readonly SnapKind[];
  /** Degrees by which faces must bend for their edge to be snapped to. Default 1. */
  crease?: number;
}

export type Query = QueryOptions &
  ({ at: Vec2 } | Area | { ray: { origin: Vec3; direction: Vec3; range?: number } });

export const snapKinds: Record<SnapKind, number> = {
  vertex: C.UPK_SNAP_VERTEX,
  midpoint: C.UPK_SNAP_MIDPOINT,
  edge: C.UPK_SNAP_EDGE,
  centre: C.UPK_SNAP_CENTRE,
  surface: C.UPK_SNAP_SURFACE,
};
const elementKinds: Record<ElementKind, number> = {
  vertices: C.UPK_FIND_VERTICES,
  edges: C.UPK_FIND_EDGES,
  faces: C.UPK_FIND_FACES,
};
const clips = { webgl: C.UPK_CLIP_GL, webgpu: C.UPK_CLIP_D3D };

export function toId(id: number): bigint {
  if (Number.isSafeInteger(id) && id >= BLOCKER) return BigInt(id);
  throw new RangeError(`An id is a whole number from 0 to 2^53 - 1, or BLOCKER, not ${id}.`);
}

export function setPoint(at: Pointer, point: Vec3 | undefined): void {
  if (point) setVec3(at, point.x, point.y, point.z);
}

export function setPixelRect(at: Pointer, rect: Rect | undefined): void {
  if (!rect) return;
  setWord(at + C.upk_irect_x, rect.x);
  setWord(at + C.upk_irect_y, rect.y);
  setWord(at + C.upk_irect_width, rect.width);
  setWord(at + C.upk_irect_height, rect.height);
}

/** A copy of a matrix, or the null pointer for none. */
export function copyMatrix(blocks: Blocks, matrix?: ArrayLike<number>, length = 16): Pointer {
  if (!matrix) return 0;
  if (matrix.length === length) return blocks.floats(matrix);
  throw new RangeError(`This matrix needs ${length} numbers, and has ${matrix.length}.`);
}

export function copyPoints(blocks: Blocks, points: readonly Vec2[]): Pointer {
  const block = blocks.take(points.length * C.sizeof_upk_vec2);
  points.forEach(({ x, y }, i) => {
    setVec2(block + i * C.sizeof_upk_vec2, x, y);
  });
  return block;
}

export function writeView(view: View, blocks: Blocks): Pointer {
  const { window, origin, clip } = view;
  const at = blocks.zeroed(C.sizeof_upk_view);
  setWord(at + C.upk_view_width, view.width);
  setWord(at + C.upk_view_height, view.height);
  if (window) setVec2(at + C.upk_view_window, window.x, window.y);
  setPixelRect(at + C.upk_view_viewport, view.viewport);
  setWord(at + C.upk_view_view_matrix, copyMatrix(blocks, view.viewMatrix));
  setWord(at + C.upk_view_projection, copyMatrix(blocks, view.projection));
  if (clip) setWord(at + C.upk_view_clip, choose(clips, clip));
  setBool(at + C.upk_view_reversed_z, view.reversedZ);
  if (origin) setVec3(at + C.upk_view_origin, origin.x, origin.y, origin.z ?? 0);
  setDouble(at + C.upk_view_zoom, view.zoom ?? 0);
  return at;
}

function writeShape(at: Pointer, query: Query, blocks: Blocks): number {
  if ('at' in query) {
    setVec2(at + C.upk_query_at, query.at.x, query.at.y);
    return C.UPK_SHAPE_POINT;
  }
  if ('from' in query) {
    setVec2(at + C.upk_query_at, query.from.x, query.from.y);
    setVec2(at + C.upk_query_to, query.to.x, query.to.y);
    return C.UPK_SHAPE_RECT;
  }
  if ('lasso' in query) {
    setWord(at + C.upk_query_points, copyPoints(blocks, query.lasso));
    setWord(at + C.upk_query_point_count, query.lasso.length);
    return C.UPK_SHAPE_LASSO;
  }
  if ('brush' in query) {
    setVec2(at + C.upk_query_at, query.brush.x, query.brush.y);
    return C.UPK_SHAPE_BRUSH;
  }
  if (!('ray' in query)) throw new TypeError('A query needs at, from and to, lasso, brush or ray.');
  setPoint(at + C.upk_query_ray_origin, query.ray.origin);
  setPoint(at + C.upk_query_ray_direction, query.ray.direction);
  setDouble(at + C.upk_query_ray_range, query.ray.range ?? 0);
  return C.UPK_SHAPE_RAY;
}

const queryStruct = scratch(C.sizeof_upk_query);

/** The struct lasts until the next query is written. */
export function writeQuery(query: Query, blocks: Blocks): Pointer {
  const { ignore, only, elements, snap, maxHits } = query;
  const at = queryStruct();
  setWord(at + C.upk_query_shape, writeShape(at, query, blocks));
  setDouble(at + C.upk_query_radius, query.radius ?? 0);
  setBool(at + C.upk_query_through, query.through);
  setBool(at + C.upk_query_inside, query.inside);
  setBool(at + C.upk_query_centres, query.centres);
  setBool(at + C.upk_query_tiny, query.tiny);
  setBool(at + C.upk_query_frontmost, query.frontmost);
  setWord(at + C.upk_query_layers, query.layers ?? 0);
  setWord(at + C.upk_query_max_hits, maxHits ?? 0);
  if (ignore) setHandle(at + C.upk_query_ignore, toId(ignore));
  if (only) setHandle(at + C.upk_query_only, toId(only));
  if (query.idsOnly) setWord(at + C.upk_query_find, C.UPK_FIND_IDS);
  if (elements && snap) throw new UnderpickError(C.UPK_UNSUPPORTED, 'elements with snap');
  if (elements) setWord(at + C.upk_query_find, choose(elementKinds, elements));
  if (snap) {
    const kinds = snap.reduce((set, kind) => set | choose(snapKinds, kind), 0);
    setWord(at + C.upk_query_find, C.UPK_FIND_SNAP);
    setWord(at + C.upk_query_snaps, kinds);
    setDouble(at + C.upk_query_crease, query.crease ?? 0);
  }
  return at;
}
