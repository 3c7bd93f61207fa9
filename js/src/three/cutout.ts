// `alphaTest`. It is a callback and not a mask, since the alpha is a product of several textures
// and attributes, and nothing need be read until a pick meets the triangle.
import type { BufferGeometry, Material, MeshBasicMaterial, Texture } from 'three';
import type { CutOut } from '../wasm.js';
import { type Attribute, readable } from './buffers.js';
import type { Shape } from './shape.js';
import { ALPHA, GREEN, samplerOf } from './texels.js';

/** One of the numbers that multiply into the alpha, given a way to interpolate attributes. */
type Factor = (blend: (attribute: Attribute, component: number) => number) => number;

function textureFactor(geometry: BufferGeometry, texture: Texture, channel: number): Factor[] {
  const sample = samplerOf(texture, channel);
  if (!sample) return [];
  const uv = readable(geometry.attributes[texture.channel ? `uv${texture.channel}` : 'uv']);
  return [uv ? (blend) => sample(blend(uv, 0), blend(uv, 1)) : () => sample(0, 0)];
}

function factorsOf(geometry: BufferGeometry, material: Material): Factor[] {
  const { map, alphaMap } = material as Partial<MeshBasicMaterial>;
  const color = material.vertexColors ? readable(geometry.attributes.color) : undefined;
  const factors = [
    ...(map ? textureFactor(geometry, map, ALPHA) : []),
    ...(alphaMap ? textureFactor(geometry, alphaMap, GREEN) : []),
  ];
  if (color?.itemSize === 4) factors.push((blend) => blend(color, ALPHA));
  return factors;
}

export function cutOutOf(shape: Shape, material: Material): CutOut {
  let look = -1;
  let factors: Factor[] = [];
  const vertices = [0, 0, 0];
  const weights = [0.5, 0.5];
  const blend = (attribute: Attribute, component: number) => {
    const first = attribute.getComponent(vertices[0], component);
    return (
      first +
      weights[0] * (attribute.getComponent(vertices[1], component) - first) +
      weights[1] * (attribute.getComponent(vertices[2], component) - first)
    );
  };
  return (primitive, second, third) => {
    if (look !== shape.world.look) factors = factorsOf(shape.buffers.geometry, material);
    look = shape.world.look;
    for (let i = 0; i < 3; i++) vertices[i] = shape.vertexOf(primitive, i);
    weights[0] = second;
    weights[1] = third;
    let alpha = material.opacity;
    for (const factor of factors) alpha *= factor(blend);
    return !(alpha < material.alphaTest);
  };
}
