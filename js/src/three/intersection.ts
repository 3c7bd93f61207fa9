// The library's hits, as three.js's `Raycaster` would give them.
import { Matrix4, Mesh, Triangle, Vector2, Vector3 } from 'three';
import type { Camera, Intersection } from 'three';
import * as C from '../generated/headers.js';
import { type Pointer, f32, getDouble, getWord } from '../wasm.js';
import { type Attribute, readable } from './buffers.js';
import { aim } from './fallback.js';
import { POINTS, type Shape, TRIANGLES } from './shape.js';
import { SpriteThing, WideLineThing } from './single.js';
import type { Surface } from './surface.js';
import type { Drawable, Thing } from './thing.js';

/** Older versions of three.js lack it, and neither morph nor skin what they interpolate. */
type Posable = Drawable & {
  getVertexAttribute?(name: string, vertex: number, target: Vector3): Vector3;
};

const corners = [new Vector3(), new Vector3(), new Vector3()];
const vertices = [0, 0, 0];
/** Whether three.js is to pose them. */
let posed = false;
const weights = new Vector3();
const sum = new Vector3();
const along = new Vector3();
const copyMatrix = new Matrix4();

export function shapeOfHit(thing: Thing, hit: Pointer): Shape {
  return thing.shapeAt(hit + C.upk_hit_id, hit + C.upk_hit_instance);
}

/** Quicker than `clone`, which looks up its constructor. */
const copyOf = ({ x, y, z }: Vector3) => new Vector3(x, y, z);

function positionOf(hit: Pointer): Vector3 {
  return new Vector3(
    getDouble(hit + C.upk_hit_position_x),
    getDouble(hit + C.upk_hit_position_y),
    getDouble(hit + C.upk_hit_position_z),
  );
}

/** Interpolates an attribute at the hit, into `sum`. */
function blend(thing: Thing, name: string, attribute: Attribute): Vector3 {
  const object: Posable = thing.object;
  for (let i = 0; i < 3; i++) {
    const vertex = vertices[i];
    if (posed && object.getVertexAttribute) {
      object.getVertexAttribute(name, vertex, corners[i]);
    } else {
      const z = attribute.itemSize > 2 ? attribute.getZ(vertex) : 0;
      corners[i].set(attribute.getX(vertex), attribute.getY(vertex), z);
    }
  }
  sum.copy(corners[0]).multiplyScalar(weights.x);
  return sum.addScaledVector(corners[1], weights.y).addScaledVector(corners[2], weights.z);
}

function blendUv(thing: Thing, name: string, attribute: Attribute | undefined) {
  if (!attribute) return undefined;
  const { x, y } = blend(thing, name, attribute);
  return new Vector2(x, y);
}

function faceNormalOf(thing: Thing, shape: Shape): Vector3 {
  const { object } = thing;
  const first = shape.buffers.positions >> 2;
  for (let i = 0; i < 3; i++) {
    if (posed && object instanceof Mesh) object.getVertexPosition(vertices[i], corners[i]);
    else corners[i].fromArray(f32, first + 3 * vertices[i]);
  }
  return Triangle.getNormal(corners[0], corners[1], corners[2], new Vector3());
}

function materialIndexOf({ geometry, material }: Drawable, corner: number): number {
  if (!Array.isArray(material)) return 0;
  const drawn = geometry.groups.find(
    ({ start, count, materialIndex = 0 }) =>
      corner >= start && corner < start + count && material.at(materialIndex)?.visible,
  );
  return drawn?.materialIndex ?? 0;
}

/** Whether a normal in a matrix's own space points with `along`, which is in the world. */
function pointsAway({ x, y, z }: Vector3, { elements: m }: Matrix4): boolean {
  // The inverse's rows are the cross products of the columns, over the determinant.
  const [a, b, c] = corners;
  a.fromArray(m, 0);
  b.fromArray(m, 4);
  c.fromArray(m, 8);
  const determinant = sum.crossVectors(b, c).dot(a);
  const first = x * sum.dot(along);
  const rest = y * sum.crossVectors(c, a).dot(along) + z * sum.crossVectors(a, b).dot(along);
  return (first + rest) * determinant > 0;
}

function setLineOfSight(camera: Camera, point: Vector3): void {
  const m = camera.matrixWorld.elements;
  if (camera.projectionMatrix.elements[11] === 0) along.set(-m[8], -m[9], -m[10]);
  else along.set(point.x - m[12], point.y - m[13], point.z - m[14]);
}

export class Describer {
  constructor(
    readonly surface: Surface,
    public camera: Camera,
  ) {}

  /** All that `Raycaster` gives. */
  inFull(thing: Thing, hit: Pointer): Intersection {
    const copy = getWord(hit + C.upk_hit_id);
    const shape = shapeOfHit(thing, hit);
    const found = this.#begin(thing, shape, hit);
    if (thing.topology !== TRIANGLES || thing instanceof SpriteThing) return found;

    const { attributes } = shape.buffers.geometry;
    const uv1 = blendUv(thing, 'uv1', readable(attributes.uv1));
    if (uv1) found.uv1 = uv1;
    const normals = readable(attributes.normal);
    if (normals) {
      const normal = (found.normal = copyOf(blend(thing, 'normal', normals)));
      setLineOfSight(this.camera, found.point);
      if (pointsAway(normal, thing.matrixOf(copy, copyMatrix))) normal.negate();
    }
    const corner = shape.cornerOf(getWord(hit + C.upk_hit_primitive));
    found.face = {
      a: vertices[0],
      b: vertices[1],
      c: vertices[2],
      normal: faceNormalOf(thing, shape),
      materialIndex: materialIndexOf(thing.object, corner),
    };
    found.barycoord = copyOf(weights);
    return found;
  }

  /** The same without `face`, `normal`, `barycoord` and `uv1`, for when there are thousands. */
  briefly(thing: Thing, hit: Pointer): Intersection {
    return this.#begin(thing, shapeOfHit(thing, hit), hit);
  }

  /** Only the object and the exact place. */
  placeOnly(thing: Thing, hit: Pointer): Intersection {
    const distance = getDouble(hit + C.upk_hit_distance);
    const found: Intersection = { distance, point: positionOf(hit), object: thing.object };
    thing.nameCopy?.(found, getWord(hit + C.upk_hit_id));
    return found;
  }

  /** It leaves a triangle's `vertices`, `weights` and `posed`. */
  #begin(thing: Thing, shape: Shape, hit: Pointer): Intersection {
    const found = this.placeOnly(thing, hit);
    const primitive = getWord(hit + C.upk_hit_primitive);
    if (thing.topology !== TRIANGLES) return this.#onStroke(found, thing, shape, hit);

    // Since the last look it may have been given another geometry, or have dropped its arrays.
    const { geometry } = shape.buffers;
    posed =
      !!thing.pose &&
      thing.object.geometry === geometry &&
      !!readable(geometry.attributes.position);
    for (let i = 0; i < 3; i++) vertices[i] = shape.vertexOf(primitive, i);
    weights.y = getDouble(hit + C.upk_hit_barycentric_x);
    weights.z = getDouble(hit + C.upk_hit_barycentric_y);
    weights.x = 1 - weights.y - weights.z;
    const uv = blendUv(thing, 'uv', readable(geometry.attributes.uv));
    if (uv) found.uv = uv;
    if (thing instanceof SpriteThing) found.face = null;
    else found.faceIndex = Math.floor(shape.cornerOf(primitive) / 3);
    return found;
  }

  /** three.js measures to the place on the ray that is nearest the line or the point. */
  #onStroke(found: Intersection, thing: Thing, shape: Shape, hit: Pointer): Intersection {
    const primitive = getWord(hit + C.upk_hit_primitive);
    const [x, y] = [getWord(hit + C.upk_hit_pixel_x), getWord(hit + C.upk_hit_pixel_y)];
    const { ray } = aim(this.surface, this.camera, x, y);
    const onStroke = found.point;
    found.distance = sum.subVectors(onStroke, ray.origin).dot(ray.direction);
    const onRay = ray.at(found.distance, new Vector3());
    found.face = found.faceIndex = found.barycoord = null;
    if (thing.topology === POINTS) {
      found.point = onRay;
      found.distanceToRay = onRay.distanceTo(onStroke);
      found.index = shape.vertexOf(primitive, 0);
    } else if (thing instanceof WideLineThing) {
      found.point = onRay;
      found.pointOnLine = onStroke;
      found.faceIndex = shape.cornerOf(primitive) / 2;
    } else {
      found.index = shape.cornerOf(primitive);
    }
    return found;
  }
}
