// What the rows share.
import { performance } from 'node:perf_hooks';
import { MathUtils, PerspectiveCamera, Raycaster, Scene, Vector2 } from 'three';
import type { Intersection, Object3D } from 'three';
import { type Picker, createPicker } from 'underpick/three';

export interface Figures {
  ours: number;
  peer: number;
  unit: string;
}

export interface Pixel {
  x: number;
  y: number;
}

export const SIZE = { width: 1920, height: 1080 };

MathUtils.seededRandom(1);
export const random = (least: number, most: number): number =>
  least + (most - least) * MathUtils.seededRandom();

export function demand(condition: boolean, what: string): void {
  if (!condition) throw new Error(what);
}

export function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const median = (samples: number[]) => samples.sort((a, b) => a - b)[samples.length >> 1];

/** The medians of so many rounds, each of which gives our time and the peer's. */
export function rounds(count: number, unit: string, round: (i: number) => number[]): Figures {
  const times = Array.from({ length: count }, (_, i) => round(i));
  return { ours: median(times.map((it) => it[0])), peer: median(times.map((it) => it[1])), unit };
}

/** The centres of random pixels, within this share of the screen's height from its middle. */
export function pixels(count: number, reach: number): Pixel[] {
  const near = (middle: number) => Math.floor(middle + SIZE.height * random(-reach, reach)) + 0.5;
  return Array.from({ length: count }, () => ({
    x: near(SIZE.width / 2),
    y: near(SIZE.height / 2),
  }));
}

export class Rig {
  readonly #raycaster = Object.assign(new Raycaster(), { firstHitOnly: true });
  readonly #ndc = new Vector2();

  private constructor(
    readonly scene: Scene,
    readonly camera: PerspectiveCamera,
    readonly picker: Picker,
  ) {}

  static async of(distance: number, ...objects: Object3D[]): Promise<Rig> {
    const scene = new Scene();
    for (const object of objects) scene.add(object);
    scene.updateMatrixWorld();
    const camera = new PerspectiveCamera(50, SIZE.width / SIZE.height, 0.1, 10 * distance);
    camera.position.set(0.2, 0.3, 1).setLength(distance);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    return new Rig(scene, camera, await createPicker(scene, camera, SIZE));
  }

  aim({ x, y }: Pixel): Raycaster {
    this.#ndc.set((2 * x) / SIZE.width - 1, 1 - (2 * y) / SIZE.height);
    this.#raycaster.setFromCamera(this.#ndc, this.camera);
    return this.#raycaster;
  }

  cast(at: Pixel, object: Object3D): Intersection | undefined {
    return this.aim(at).intersectObject(object, false)[0];
  }

  /** Lets the picker's timer run until it has built its trees. */
  async rest(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, 300));
    for (let busy = true; busy;) {
      const before = performance.eventLoopUtilization();
      await new Promise((resolve) => setTimeout(resolve, 50));
      busy = performance.eventLoopUtilization(before).utilization > 0.1;
    }
  }
}

export function demandSame(ours: Intersection | null, peer: Intersection | undefined): void {
  const same =
    ours && peer
      ? ours.instanceId === peer.instanceId && Math.abs(ours.distance / peer.distance - 1) < 1e-4
      : !ours && !peer;
  demand(same, 'the peer has another answer');
}
