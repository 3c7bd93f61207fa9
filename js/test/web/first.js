// Runs in the browser: one pick through each entry point.
import * as THREE from 'three';
import { Sprites } from 'underpick';
import { createPicker } from 'underpick/three';

const size = { width: 100, height: 100 };
const camera = new THREE.PerspectiveCamera().translateZ(5);
camera.updateMatrixWorld();
const picker = await createPicker(new THREE.Mesh(new THREE.BoxGeometry()), camera, size);
const sprites = new Sprites();
sprites.add({ id: 3, rect: { x: 0, y: 0, ...size } });
const at = { x: 50, y: 50 };
globalThis.first = [picker.pick(at).point.z.toFixed(2), sprites.pick(size, { at }).hits[0].id];
