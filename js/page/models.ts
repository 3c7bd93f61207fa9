// The model that the page starts with, and those that are dropped on it.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const DECODERS = new URL('decoders/', location.href).href;
const draco = new DRACOLoader().setDecoderPath(DECODERS);

export function sample(): THREE.Object3D {
  const group = new THREE.Group();
  const paint = (color: number) => new THREE.MeshStandardMaterial({ color, roughness: 0.55 });
  const add = (name: string, mesh: THREE.Mesh, x: number, y: number, z: number) => {
    mesh.position.set(x, y, z);
    group.add(Object.assign(mesh, { name }));
  };
  const solid = (geometry: THREE.BufferGeometry, color: number) =>
    new THREE.Mesh(geometry, paint(color));
  add('base', solid(new THREE.BoxGeometry(8, 0.3, 6), 0x4a5668), 0, -0.15, 0);
  add('plinth', solid(new THREE.BoxGeometry(2, 1, 2), 0xaab4c2), 0, 0.5, 0);
  add('knot', solid(new THREE.TorusKnotGeometry(0.7, 0.24, 120, 14), 0x2a9d8f), 0, 2.25, 0);
  add('gem', solid(new THREE.DodecahedronGeometry(0.75), 0x8a63d2), -2.6, 0.7, 1.4);
  add('cone', solid(new THREE.ConeGeometry(0.7, 1.6, 32), 0xc8553d), 2.7, 0.8, 1.2);
  const post = new THREE.CylinderGeometry(0.12, 0.12, 1, 12).translate(0, 0.5, 0);
  const posts = new THREE.InstancedMesh(post, paint(0x5b8fd6), 18);
  for (let i = 0; i < posts.count; i++) {
    const matrix = new THREE.Matrix4().makeScale(1, 1.3 + 0.5 * Math.sin(i / 2), 1);
    posts.setMatrixAt(i, matrix.setPosition(0.42 * (i - 8.5), 0, 0));
  }
  add('post', posts, 0, 0, -2.5);
  return group;
}

/** Reads the glTF file among these. It may refer to the others, and to nothing else. */
export async function open(
  files: File[],
  renderer: THREE.WebGLRenderer,
): Promise<{ name: string; model: THREE.Object3D }> {
  const main = files.find(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (!main) throw new Error('That is not a .glb or .gltf file.');
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const missing = new Set<string>();
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url) || url.startsWith(DECODERS)) return url;
    const name = decodeURIComponent(url).replace(/.*[/\\]/, '');
    if (!urls.has(name)) missing.add(name);
    return urls.get(name) ?? 'data:,';
  });
  const basis = new KTX2Loader(manager).setTranscoderPath(DECODERS).detectSupport(renderer);
  const loader = new GLTFLoader(manager)
    .setKTX2Loader(basis)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder);
  const lack = () => `needs ${[...missing].join(', ')}: drop them together`;
  try {
    const { scene } = await loader.parseAsync(await main.arrayBuffer(), '');
    return { name: missing.size ? `${main.name} (it ${lack()})` : main.name, model: scene };
  } catch (cause) {
    const why = missing.size ? lack() : `cannot be read: ${(cause as Error).message}`;
    throw new Error(`${main.name} ${why}`, { cause });
  } finally {
    basis.dispose();
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

export function free(model: THREE.Object3D): void {
  model.traverse((object) => {
    const { geometry, material = [] } = object as Partial<THREE.Mesh>;
    geometry?.dispose();
    for (const it of [material].flat()) {
      for (const value of Object.values(it)) if (value instanceof THREE.Texture) value.dispose();
      it.dispose();
    }
  });
}
