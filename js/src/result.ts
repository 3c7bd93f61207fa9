// Results, copied out of the library's memory into plain objects that the caller may keep.
import * as C from './generated/headers.js';
import { type SnapKind, type Vec2, type Vec3, snapKinds } from './query.js';
import { type Pointer, c, getDouble, getHandle, getWord, u32 } from './wasm.js';

/** One thing that was found. What is not known of it is absent. */
export interface Hit {
  id: number;
  /** Window units from the query's point to the pixel that was found; 0 for a direct hit. */
  offset: number;
  pixel?: Vec2;
  position?: Vec3;
  distance?: number;
  /** Of the geometry: a unit vector that faces the viewer. */
  normal?: Vec3;
  /** The triangle, line or point in its geometry, or a sprite's index. */
  primitive?: number;
  /** The weights of the primitive's second and third vertices. */
  barycentric?: Vec2;
  uv?: Vec2;
  instance?: bigint;
  /** Of the edge that was found or snapped to, or the one vertex twice. */
  vertices?: [number, number];
  snap?: SnapKind;
}

/** The vertices, edges or faces that were found in one instance. An edge is two vertices. */
export interface Elements {
  id: number;
  instance: bigint;
  numbers: Uint32Array;
}

export interface Result {
  /** The best first, and one for each id. */
  hits: Hit[];
  elements: Elements[];
  /** What stopped a point or a ray, if it has the id `BLOCKER`. */
  blocker: Hit | null;
}

const getId = (at: Pointer): number => Number(BigInt.asIntN(64, getHandle(at)));

function getVec2(at: Pointer): Vec2 {
  return { x: getDouble(at + C.upk_vec2_x), y: getDouble(at + C.upk_vec2_y) };
}

function getVec3(at: Pointer): Vec3 {
  return { ...getVec2(at), z: getDouble(at + C.upk_vec3_z) };
}

export function knows(hit: Pointer, field: number): boolean {
  return ((getWord(hit + C.upk_hit_exact) | getWord(hit + C.upk_hit_estimated)) & field) !== 0;
}

export function readVertices(hit: Pointer): [number, number] {
  return [getWord(hit + C.upk_hit_vertices), getWord(hit + C.upk_hit_vertices + 4)];
}

export function readSnap(hit: Pointer): SnapKind | undefined {
  const kind = getWord(hit + C.upk_hit_snap);
  return (Object.keys(snapKinds) as SnapKind[]).find((name) => snapKinds[name] === kind);
}

/** A copy of a `upk_elements`' numbers. */
export function readNumbers(run: Pointer, areEdges: boolean): Uint32Array {
  const first = getWord(run + C.upk_elements_numbers) >> 2;
  return u32.slice(first, first + getWord(run + C.upk_elements_count) * (areEdges ? 2 : 1));
}

function readHit(at: Pointer): Hit {
  const hit: Hit = { id: getId(at + C.upk_hit_id), offset: getDouble(at + C.upk_hit_offset) };
  if (knows(at, C.UPK_FIELD_PIXEL)) {
    hit.pixel = { x: getWord(at + C.upk_hit_pixel_x), y: getWord(at + C.upk_hit_pixel_y) };
  }
  if (knows(at, C.UPK_FIELD_POSITION)) hit.position = getVec3(at + C.upk_hit_position);
  if (knows(at, C.UPK_FIELD_DISTANCE)) hit.distance = getDouble(at + C.upk_hit_distance);
  if (knows(at, C.UPK_FIELD_NORMAL)) hit.normal = getVec3(at + C.upk_hit_normal);
  if (knows(at, C.UPK_FIELD_PRIMITIVE)) hit.primitive = getWord(at + C.upk_hit_primitive);
  if (knows(at, C.UPK_FIELD_BARYCENTRIC)) hit.barycentric = getVec2(at + C.upk_hit_barycentric);
  if (knows(at, C.UPK_FIELD_UV)) hit.uv = getVec2(at + C.upk_hit_uv);
  if (knows(at, C.UPK_FIELD_INSTANCE)) hit.instance = getHandle(at + C.upk_hit_instance);
  if (knows(at, C.UPK_FIELD_VERTICES)) hit.vertices = readVertices(at);
  if (getWord(at + C.upk_hit_snap)) hit.snap = readSnap(at);
  return hit;
}

export function readResult(result: Pointer, areEdges: boolean): Result {
  const hits: Hit[] = [];
  const elements: Elements[] = [];
  for (let hit; (hit = c.upk_result_hit(result, hits.length));) hits.push(readHit(hit));
  for (let run; (run = c.upk_result_elements(result, elements.length));) {
    elements.push({
      id: getId(run + C.upk_elements_id),
      instance: getHandle(run + C.upk_elements_instance),
      numbers: readNumbers(run, areEdges),
    });
  }
  const blocker = c.upk_result_blocker(result);
  return { hits, elements, blocker: blocker ? readHit(blocker) : null };
}
