// Only compiled, against the installed package's declarations.
import type { Camera, Intersection, Object3D, WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { Scene } from 'underpick';
import { createPicker } from 'underpick/three';

export async function pick(
  scene: Object3D,
  camera: Camera,
  gl: WebGLRenderer,
  gpu: WebGPURenderer,
  event: PointerEvent | TouchEvent,
): Promise<(Intersection | null)[]> {
  await createPicker(scene, camera, gpu);
  await createPicker(scene, camera, gl.domElement);
  const picker = await createPicker(scene, camera, gl);
  // @ts-expect-error -- there is no such kind
  picker.snap(event, { to: ['corner'] });
  // @ts-expect-error -- a query needs a shape
  new Scene().pick(null, { radius: 1 });
  return [picker.pick(event, { radius: 4 }), ...picker.select([event], { through: true })];
}
