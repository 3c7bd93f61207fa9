// A viewer of glTF files. Its picking is in tools.ts.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { createPicker } from 'underpick/three';
import { Marks, element } from './marks.js';
import { free, open, sample } from './models.js';
import { TOOLS, type Tool } from './tools.js';

/** CSS pixels that a press may move and still be a click. */
const CLICK = 4;

const canvas = element('canvas');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
const camera = new THREE.PerspectiveCamera(35);
const controls = new OrbitControls(camera, canvas);
const holder = new THREE.Group();
const marks = new Marks(camera, redraw);
const lamp = new THREE.DirectionalLight(0xffffff, 2);
lamp.position.set(-1, 2, 2);
camera.add(lamp, lamp.target);
const sky = new THREE.HemisphereLight(0xffffff, 0x50586a, 1.6);
const scene = new THREE.Scene().add(holder, marks.group, camera, sky);

// Only the model is picked, and not the tints over it.
const picker = await createPicker(holder, camera, renderer);
let tool: Tool;
let press: PointerEvent | undefined;
let dragged = false;
let frame = 0;

function draw(): void {
  frame = 0;
  renderer.render(scene, camera);
  marks.followCamera();
}

function redraw(): void {
  frame ||= requestAnimationFrame(draw);
}

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  redraw();
}

function chooseTool(): void {
  const name = (element('[name=tool]:checked') as HTMLInputElement).value as keyof typeof TOOLS;
  tool = TOOLS[name](picker, marks, () => (element('#through') as HTMLInputElement).checked);
  const { ROTATE, PAN } = THREE.MOUSE;
  controls.mouseButtons.LEFT = tool.drags ? null : ROTATE;
  controls.mouseButtons.RIGHT = tool.drags ? ROTATE : PAN;
  controls.touches.ONE = tool.drags ? null : THREE.TOUCH.ROTATE;
  element('#hint').textContent = tool.hint;
  marks.clear();
}

function report(text: string, failed: boolean): void {
  element('#model').textContent = text;
  element('#model').classList.toggle('failed', failed);
}

function show(model: THREE.Object3D, name: string): void {
  holder.children.forEach(free);
  holder.clear().add(model);
  picker.setStill(model);
  model.updateMatrixWorld();
  const bounds = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const radius = bounds.radius > 0 ? bounds.radius : 1;
  const distance = (3.3 * radius) / Math.min(camera.aspect, 1);
  camera.position.set(0.45, 0.5, 1).setLength(distance).add(bounds.center);
  Object.assign(camera, { near: radius / 100, far: radius * 100 }).updateProjectionMatrix();
  controls.target.copy(bounds.center);
  controls.update();
  chooseTool();
  draw();
  picker.update();
  report(name, false);
}

async function openFiles(files: FileList | null | undefined): Promise<void> {
  if (!files?.length) return;
  report('Reading…', false);
  try {
    const { model, name } = await open(Array.from(files), renderer);
    show(model, name);
  } catch (error) {
    report((error as Error).message, true);
  }
}

canvas.addEventListener('pointerdown', (event) => {
  press = event.isPrimary && event.button === 0 ? event : undefined;
  dragged = false;
  if (press) tool.move(event, true);
});
canvas.addEventListener('pointermove', (event) => {
  dragged ||= !!press && Math.hypot(event.x - press.x, event.y - press.y) > CLICK;
  if (press || !event.buttons) tool.move(event, !!press);
});
canvas.addEventListener('pointerup', (event) => {
  if (press) tool.release(event, dragged);
  press = undefined;
});
canvas.addEventListener('pointercancel', () => (press = undefined));
addEventListener('dragover', (event) => {
  event.preventDefault();
});
addEventListener('drop', (event) => {
  event.preventDefault();
  void openFiles(event.dataTransfer?.files);
});
element('nav').addEventListener('change', ({ target }) => {
  const input = target as HTMLInputElement;
  if (input.type === 'radio') chooseTool();
  else void openFiles(input.files);
});
addEventListener('resize', resize);
controls.addEventListener('change', redraw);

resize();
show(sample(), 'Drop a .glb here, or a .gltf with its files. Nothing is uploaded.');
