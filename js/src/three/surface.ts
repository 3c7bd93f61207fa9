// What is drawn on: its size, where events fall on it, and the library's view of it.
import { type Camera, type Plane, Vector4, WebGPUCoordinateSystem } from 'three';
import * as C from '../generated/headers.js';
import { type Rect, type Vec2, setPixelRect } from '../query.js';
import { Blocks, f32, setBool, setVec2, setVec3, setWord } from '../wasm.js';

/** A size in CSS pixels, for use with no DOM. It is read at each pick. */
export interface Size {
  width: number;
  height: number;
  /** Default 1. */
  pixelRatio?: number;
}

/** What is read of a `WebGLRenderer` or a `WebGPURenderer`. */
export interface Renderer {
  domElement: HTMLCanvasElement | OffscreenCanvas;
  info: { render: { frame?: number; calls: number } };
  getPixelRatio?(): number;
  getViewport?(target: Vector4): Vector4;
  getContext?(): unknown;
  isWebGPURenderer?: boolean;
  clippingPlanes?: readonly Plane[];
  localClippingEnabled?: boolean;
}

export type Target = Renderer | HTMLCanvasElement | OffscreenCanvas | Size;

interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** A mouse, pointer or touch event, or CSS pixels from the canvas's top left. */
export type Position = ClientPoint | { readonly changedTouches: ArrayLike<ClientPoint> } | Vec2;

/** All that the sizes of points, lines and sprites depend on. Lengths are in device pixels. */
export interface Lens {
  pixelRatio: number;
  widestLine: number;
  height: number;
  /** The size on screen of a unit at a depth of 1, or 0 without perspective. */
  focalLength: number;
  cssPixel: number;
}

function widestLine(renderer: Renderer | undefined): number {
  if (renderer?.isWebGPURenderer) return 1;
  const gl = renderer?.getContext?.() as Partial<WebGL2RenderingContext> | null | undefined;
  if (!gl?.ALIASED_LINE_WIDTH_RANGE) return Infinity;
  return (gl.getParameter?.(gl.ALIASED_LINE_WIDTH_RANGE) as Float32Array | null)?.[1] ?? 1;
}

/** Where an element's content shows on the page: within its border and padding, as transformed. */
function contentBox(element: HTMLElement): Rect {
  const { left, top, width, height } = element.getBoundingClientRect();
  const style = (element as Partial<HTMLElement>).ownerDocument?.defaultView?.getComputedStyle(
    element,
  );
  if (!style || !element.offsetWidth || !element.offsetHeight) {
    return { x: left, y: top, width, height };
  }
  const inset = (side: 'Left' | 'Right' | 'Top' | 'Bottom', scale: number) =>
    scale * (parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]) || 0);
  const [across, down] = [width / element.offsetWidth, height / element.offsetHeight];
  const [before, above] = [inset('Left', across), inset('Top', down)];
  return {
    x: left + before,
    y: top + above,
    width: width - before - inset('Right', across),
    height: height - above - inset('Bottom', down),
  };
}

const drawnViewport = new Vector4();

/** @internal */
export class Surface {
  readonly renderer: Renderer | undefined;
  /** Of the drawing buffer. */
  width = 0;
  height = 0;
  /** On the page, in CSS pixels. */
  readonly box = { x: 0, y: 0, width: 0, height: 0 };
  /** In pixels from the top left. */
  readonly viewport = { x: 0, y: 0, width: 0, height: 0 };
  lens: Readonly<Lens>;

  readonly #canvas: HTMLCanvasElement | OffscreenCanvas | Size;
  readonly #blocks = new Blocks();
  readonly #view = this.#blocks.zeroed(C.sizeof_upk_view);
  readonly #viewMatrix = this.#blocks.zeroed(64);
  readonly #projection = this.#blocks.zeroed(64);

  constructor(target: Target) {
    this.renderer = 'domElement' in target ? target : undefined;
    this.#canvas = 'domElement' in target ? target.domElement : target;
    const widest = widestLine(this.renderer);
    this.lens = { pixelRatio: 1, widestLine: widest, height: 1, focalLength: 0, cssPixel: 1 };
    setWord(this.#view + C.upk_view_view_matrix, this.#viewMatrix);
    setWord(this.#view + C.upk_view_projection, this.#projection);
  }

  /** It differs after each frame that the renderer draws. */
  get frame(): number | undefined {
    const counts = this.renderer?.info.render;
    return counts?.frame ?? counts?.calls;
  }

  get isEmpty(): boolean {
    return this.width === 0 || this.height === 0 || !this.viewport.width || !this.viewport.height;
  }

  measure(camera: Camera, viewport: Rect | null): void {
    const canvas = this.#canvas;
    const { box, lens } = this;
    const scale = (canvas as Size).pixelRatio ?? 1;
    this.width = Math.floor(canvas.width * scale);
    this.height = Math.floor(canvas.height * scale);
    const ownRatio = this.renderer?.getPixelRatio?.();
    const shown = 'getBoundingClientRect' in canvas ? contentBox(canvas) : undefined;
    if (shown?.width && shown.height) {
      Object.assign(box, shown);
    } else {
      box.width = canvas.width / (ownRatio ?? 1);
      box.height = canvas.height / (ownRatio ?? 1);
    }
    const pixelRatio = ownRatio ?? (shown ? this.height / box.height : scale);
    this.#measureViewport(viewport, pixelRatio);
    if (this.isEmpty) return;

    const projection = camera.projectionMatrix.elements;
    const focalLength = Math.abs((projection[11] * projection[5] * this.viewport.height) / 2);
    const cssPixel = this.height / box.height;
    if (
      pixelRatio !== lens.pixelRatio ||
      this.height !== lens.height ||
      focalLength !== lens.focalLength ||
      cssPixel !== lens.cssPixel
    ) {
      this.lens = { ...lens, pixelRatio, height: this.height, focalLength, cssPixel };
    }
  }

  #measureViewport(given: Rect | null, pixelRatio: number): void {
    const { viewport, renderer } = this;
    const drawn = given ? undefined : renderer?.getViewport?.(drawnViewport);
    if (given) {
      const [across, down] = [this.width / this.box.width, this.height / this.box.height];
      viewport.x = Math.round(given.x * across);
      viewport.y = Math.round(given.y * down);
      viewport.width = Math.round(given.width * across);
      viewport.height = Math.round(given.height * down);
    } else if (drawn) {
      // As each renderer rounds. WebGL counts rows from the bottom.
      drawn.multiplyScalar(pixelRatio);
      const { x, y, z, w } = renderer?.isWebGPURenderer ? drawn.floor() : drawn.round();
      viewport.x = x;
      viewport.y = renderer?.isWebGPURenderer ? y : this.height - y - w;
      viewport.width = z;
      viewport.height = w;
    } else {
      viewport.x = viewport.y = 0;
      viewport.width = this.width;
      viewport.height = this.height;
    }
  }

  locate(position: Position): Vec2 {
    const point = 'changedTouches' in position ? position.changedTouches[0] : position;
    // An event has x and y too, but those are the page's.
    if (!('clientX' in point)) return point;
    return { x: point.clientX - this.box.x, y: point.clientY - this.box.y };
  }

  /** The world is measured from the camera, so floats lose nothing far from the origin. */
  writeView(camera: Camera): number {
    const view = this.#view;
    const turn = camera.matrixWorldInverse.elements;
    const projection = camera.projectionMatrix.elements;
    const turnAt = this.#viewMatrix >> 2;
    const projectionAt = this.#projection >> 2;
    const floats = f32;
    for (let i = 0; i < 12; i++) floats[turnAt + i] = turn[i];
    floats[turnAt + 15] = 1;
    for (let i = 0; i < 16; i++) floats[projectionAt + i] = projection[i];
    const place = camera.matrixWorld.elements;
    setVec3(view + C.upk_view_origin, place[12], place[13], place[14]);

    const fromZero = camera.reversedDepth || camera.coordinateSystem === WebGPUCoordinateSystem;
    setWord(view + C.upk_view_clip, fromZero ? C.UPK_CLIP_D3D : C.UPK_CLIP_GL);
    setBool(view + C.upk_view_reversed_z, camera.reversedDepth);
    setWord(view + C.upk_view_width, this.width);
    setWord(view + C.upk_view_height, this.height);
    setVec2(view + C.upk_view_window, this.box.width, this.box.height);
    setPixelRect(view + C.upk_view_viewport, this.viewport);
    return view;
  }

  dispose(): void {
    this.#blocks.free();
  }
}
