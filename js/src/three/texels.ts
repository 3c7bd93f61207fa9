// Reads one channel of a texture as a shader would, at its largest level.
import {
  ClampToEdgeWrapping,
  DataUtils,
  HalfFloatType,
  MirroredRepeatWrapping,
  NearestFilter,
  type Texture,
  type TypedArray,
  type Wrapping,
} from 'three';

export const GREEN = 1;
export const ALPHA = 3;

/** A byte for each texel. */
interface Plane {
  readonly bytes: Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
}

interface Picture {
  readonly width?: number;
  readonly height?: number;
  readonly naturalWidth?: number;
  readonly naturalHeight?: number;
  readonly videoWidth?: number;
  readonly videoHeight?: number;
  readonly data?: TypedArray | null;
}

const kept = new WeakMap<object, { version: number; planes: Map<number, Plane | undefined> }>();

function drawPixels(image: CanvasImageSource, width: number, height: number) {
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    context?.drawImage(image, 0, 0, width, height);
    return context?.getImageData(0, 0, width, height).data;
  } catch {
    return undefined; // It is compressed, only on the GPU, or from another origin.
  }
}

function readPlane(texture: Texture, channel: number): Plane | undefined {
  const image = texture.image as Picture | null;
  const width = image?.videoWidth ?? image?.naturalWidth ?? image?.width;
  const height = image?.videoHeight ?? image?.naturalHeight ?? image?.height;
  if (!image || !width || !height) return undefined;
  const data = image.data ?? drawPixels(image as CanvasImageSource, width, height);
  if (!data) return undefined;

  const channels = Math.floor(data.length / (width * height));
  const bytes = new Uint8ClampedArray(width * height);
  const scale = data.BYTES_PER_ELEMENT === 1 ? 1 : 255;
  const half = texture.type === HalfFloatType && data instanceof Uint16Array;
  if (channel >= channels) return { bytes: bytes.fill(channel === ALPHA ? 255 : 0), width, height };
  for (let i = 0; i < bytes.length; i++) {
    const value = data[i * channels + channel];
    bytes[i] = scale * (half ? DataUtils.fromHalfFloat(value) : value);
  }
  return { bytes, width, height };
}

function planeOf(texture: Texture, channel: number): Plane | undefined {
  const { source } = texture;
  let entry = kept.get(source);
  if (entry?.version !== source.version) {
    entry = { version: source.version, planes: new Map() };
    kept.set(source, entry);
  }
  if (!entry.planes.has(channel)) entry.planes.set(channel, readPlane(texture, channel));
  return entry.planes.get(channel);
}

function wrap(texel: number, size: number, how: Wrapping): number {
  if (texel >= 0 && texel < size) return texel;
  if (how === ClampToEdgeWrapping) return texel < 0 ? 0 : size - 1;
  const period = how === MirroredRepeatWrapping ? 2 * size : size;
  const within = ((texel % period) + period) % period;
  return within < size ? within : period - 1 - within;
}

/** From texture coordinates to a value from 0 to 1. Undefined if the picture cannot be read. */
export function samplerOf(texture: Texture, channel: number) {
  const plane = planeOf(texture, channel);
  if (!plane) return undefined;
  const { bytes, width, height } = plane;
  const { wrapS, wrapT } = texture;
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  const [a, b, , d, e, , g, h] = texture.matrix.elements;
  const isBitmap = typeof ImageBitmap === 'function' && texture.image instanceof ImageBitmap;
  const flipped = texture.flipY && !isBitmap;
  const nearest = texture.magFilter === NearestFilter;

  const texel = (x: number, y: number) => {
    const row = wrap(y, height, wrapT);
    return bytes[(flipped ? height - 1 - row : row) * width + wrap(x, width, wrapS)] / 255;
  };
  return (u: number, v: number): number => {
    const across = (a * u + d * v + g) * width;
    const up = (b * u + e * v + h) * height;
    if (nearest) return texel(Math.floor(across), Math.floor(up));
    const x = Math.floor(across - 0.5);
    const y = Math.floor(up - 0.5);
    const right = across - 0.5 - x;
    const below = texel(x, y) + right * (texel(x + 1, y) - texel(x, y));
    const above = texel(x, y + 1) + right * (texel(x + 1, y + 1) - texel(x, y + 1));
    return below + (up - 0.5 - y) * (above - below);
  };
}
