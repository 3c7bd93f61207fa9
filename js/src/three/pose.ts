// An object's bones and morph weights, where the library reads them.
import { type InstancedMesh, Matrix4, type Skeleton, SkinnedMesh } from 'three';
import * as C from '../generated/headers.js';
import { Blocks, type Pointer, f32, setWord } from '../wasm.js';
import { isSoundTransform } from './matrices.js';
import { MATRIX_BYTES } from './part.js';
import type { Drawable } from './thing.js';

const HEAVIEST_MORPH = 1e3;
const bone = new Matrix4();

function skeletonOf(object: Drawable): Skeleton | undefined {
  return object instanceof SkinnedMesh ? object.skeleton : undefined;
}

function morphRowsOf(object: Drawable): ArrayLike<number> | null | undefined {
  return (object as Partial<InstancedMesh>).morphTexture?.image.data;
}

/** Undefined if the object does not deform, and 0 if it only morphs. */
export function boneCountOf(object: Drawable, morphCount: number): number | undefined {
  const bones = skeletonOf(object)?.bones.length;
  if (bones) return bones;
  const morphs = morphCount && (morphRowsOf(object) ?? object.morphTargetInfluences);
  return morphs ? 0 : undefined;
}

export class Pose {
  readonly #blocks = new Blocks();
  readonly #bones: Pointer;
  readonly #weights: Pointer;

  constructor(
    readonly boneCount: number,
    readonly morphCount: number,
    readonly copyCount: number,
  ) {
    this.#bones = boneCount && this.#blocks.take(boneCount * MATRIX_BYTES);
    this.#weights = morphCount && this.#blocks.take(4 * morphCount * copyCount);
  }

  /** Writes one copy's `upk_pose`. */
  describe(at: Pointer, copy: number): void {
    const weights = this.#weights && this.#weights + 4 * this.morphCount * copy;
    setWord(at + C.upk_pose_bones, this.#bones);
    setWord(at + C.upk_pose_morph_weights, weights);
  }

  follow(object: Drawable): void {
    const { morphCount } = this;
    // A row of an InstancedMesh's texture starts with the weight of the base.
    const rows = morphRowsOf(object);
    const own = object.morphTargetInfluences ?? [];
    for (let copy = 0, at = this.#weights >> 2; copy < this.copyCount; copy++) {
      for (let i = 0; i < morphCount; i++) {
        const weight = rows ? rows[copy * (morphCount + 1) + 1 + i] : own[i];
        f32[at++] = Math.abs(weight) < HEAVIEST_MORPH ? weight : 0;
      }
    }
    if (object instanceof SkinnedMesh) {
      this.#followBones(object.skeleton, object.bindMatrix, object.bindMatrixInverse);
    }
  }

  /** In doubles, and into the mesh's own space, so a skeleton far from the origin stays exact. */
  #followBones(skeleton: Skeleton, bindMatrix: Matrix4, bindMatrixInverse: Matrix4): void {
    for (let i = 0; i < this.boneCount; i++) {
      const joint = skeleton.bones.at(i);
      bone.copy(bindMatrixInverse);
      if (joint) bone.multiply(joint.matrixWorld);
      bone.multiply(skeleton.boneInverses[i]).multiply(bindMatrix);
      if (!isSoundTransform(bone.elements)) bone.makeScale(0, 0, 0);
      f32.set(bone.elements, (this.#bones + i * MATRIX_BYTES) >> 2);
    }
  }

  dispose(): void {
    this.#blocks.free();
  }
}
