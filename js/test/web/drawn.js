// Runs in the browser: draws scenes with a colour for each object, and picks at each pixel.
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { createPicker } from 'underpick/three';

THREE.ColorManagement.enabled = false;
const renderer = new THREE.WebGLRenderer();
renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
document.body.append(renderer.domElement);

const basic = (parameters) =>
  new THREE.MeshBasicMaterial({ side: THREE.DoubleSide, ...parameters });
const plane = (x, y, z, constant) =>
  new THREE.Plane(new THREE.Vector3(x, y, z).normalize(), constant);
const knot = (material) => new THREE.Mesh(new THREE.TorusKnotGeometry(1.3, 0.5, 48, 8), material);
const ZIGZAG = [-3, -2, 0, -1, 2, 1, 0, -1, -1, 1.5, 1.7, 0, 3, -1.3, 2];
const zigzag = () =>
  new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(ZIGZAG, 3));

/** White, with a shape that has no symmetry. The rest is clear, or with `ground` that colour. */
function picture(ground) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  const context = canvas.getContext('2d');
  context.fillStyle = ground ?? '#fff0';
  context.fillRect(0, 0, 16, 16);
  context.fillStyle = '#fff';
  for (const bar of [
    [0, 0, 5, 14],
    [0, 0, 13, 4],
    [0, 7, 9, 3],
  ])
    context.fillRect(...bar);
  return canvas;
}

const textureOf = (image, parameters) =>
  Object.assign(
    new THREE.CanvasTexture(image),
    { generateMipmaps: false, minFilter: THREE.LinearFilter },
    parameters,
  );

/** With no texel's colour mixed in, which at a clear one is black. */
function flat(material) {
  material.onBeforeCompile = (shader) => {
    const test = '#include <alphatest_fragment>';
    shader.fragmentShader = shader.fragmentShader.replace(
      test,
      `${test}\ndiffuseColor.rgb = diffuse;`,
    );
  };
  return material;
}

function leaf(parameters) {
  const geometry = new THREE.PlaneGeometry(5, 4).rotateY(0.4).rotateZ(0.1);
  const uv1 = geometry.attributes.uv.array.map((it) => 1 - it);
  const colours = [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0.8, 1, 1, 1, 0.1];
  geometry.setAttribute('uv1', new THREE.BufferAttribute(uv1, 2));
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours, 4));
  return new THREE.Mesh(geometry, flat(basic({ alphaTest: 0.4, ...parameters })));
}

function instances(count, material, geometry = new THREE.SphereGeometry(0.4)) {
  const mesh = new THREE.InstancedMesh(geometry, material, count);
  for (let i = 0; i < count; i++) {
    const [angle, radius] = [2.4 * i, 2.2 * Math.sqrt(i / count)];
    mesh.setMatrixAt(
      i,
      new THREE.Matrix4().setPosition(radius * Math.cos(angle), radius * Math.sin(angle), 0),
    );
  }
  return mesh;
}

const SCENES = {
  'a cut-out': () => leaf({ map: textureOf(picture()) }),
  'a cut-out from a bitmap': async () =>
    leaf({ map: textureOf(await createImageBitmap(picture())) }),
  'a cut-out that is turned, repeated and mirrored': () => {
    const wraps = { wrapS: THREE.RepeatWrapping, wrapT: THREE.MirroredRepeatWrapping };
    const map = textureOf(picture(), { ...wraps, rotation: 0.5, flipY: false, channel: 1 });
    map.repeat.set(2, -1.7);
    map.offset.set(0.3, 0.1);
    return leaf({ map });
  },
  'a cut-out by an alpha map, vertex colours and opacity': () =>
    leaf({ alphaMap: textureOf(picture('#f8f')), vertexColors: true, opacity: 0.9 }),
  'a cut-out sprite': () => {
    const map = textureOf(picture());
    const sprite = new THREE.Sprite(
      flat(new THREE.SpriteMaterial({ map, alphaTest: 0.5, rotation: 1 })),
    );
    sprite.scale.set(4, 3, 1);
    return sprite;
  },
  "a material's clipping planes": () =>
    knot(basic({ clippingPlanes: [plane(1, 1, 0, 0.5), plane(0, -1, 0.3, 1)] })),
  'clipping planes that intersect': () =>
    knot(basic({ clippingPlanes: [plane(1, 0, 0, 0), plane(0, 1, 0, 0)], clipIntersection: true })),
  'clipping planes that are switched off': () => {
    renderer.localClippingEnabled = false;
    return knot(basic({ clippingPlanes: [plane(1, 0, 0, 0)] }));
  },
  "the renderer's clipping planes": () => {
    renderer.clippingPlanes = [plane(1, 0.4, 0.1, 1)];
    return instances(300, basic(), new THREE.BoxGeometry(0.4, 0.4, 0.4));
  },
  'clipped instances': () => instances(30, basic({ clippingPlanes: [plane(1, 0.4, 0, 0.5)] })),
  'instances with their own morphs': () => {
    const geometry = new THREE.SphereGeometry(0.3);
    geometry.morphAttributes.position = [geometry.clone().scale(3, 1, 1).attributes.position];
    const mesh = instances(9, basic(), geometry);
    for (let i = 0; i < 9; i++) mesh.setMorphAt(i, { morphTargetInfluences: [i / 6] });
    mesh.morphTexture.needsUpdate = true;
    return mesh;
  },
  'a wide line': () =>
    new Line2(new LineGeometry().setPositions(ZIGZAG), new LineMaterial({ linewidth: 11 })),
  'large points': () =>
    new THREE.Points(zigzag(), new THREE.PointsMaterial({ size: 12, sizeAttenuation: false })),
  'points that shrink with distance': () =>
    new THREE.Points(zigzag(), new THREE.PointsMaterial({ size: 2 })),
  'what ignores depth': () =>
    Object.assign(knot(basic({ depthTest: false })).translateZ(-5), { renderOrder: 1 }),
  'a part of the canvas': () => {
    renderer.setViewport(50, 10, 100, 80);
    return knot(basic());
  },
};

async function compare(name, pixelRatio) {
  Object.assign(renderer, { localClippingEnabled: true, clippingPlanes: [] });
  renderer.setPixelRatio(pixelRatio);
  renderer.setSize(160, 120);
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(45, 4 / 3, 0.5, 50);
  camera.position.set(0.3, 0.2, 8);
  const picker = await createPicker(scene, camera, renderer);
  const objects = [
    await SCENES[name](),
    new THREE.Mesh(new THREE.CircleGeometry(3), basic()).translateZ(-3),
  ];
  objects.forEach((object, i) => object.material.color.setRGB(1 - i, i, 0));
  scene.add(...objects);
  renderer.render(scene, camera);

  const { width, height } = renderer.domElement;
  const [gl, bytes] = [renderer.getContext(), new Uint8Array(4 * width * height)];
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  // A rasteriser rounds each vertex to a sixteenth of a pixel, which moves outlines a little.
  const nudges = [0, -0.1, 0.1].flatMap((x) => [0, -0.1, 0.1].map((y) => [x, y]));
  const picks = (object, at) =>
    nudges.some(([x, y]) => {
      camera.setViewOffset(width, height, x, y, width, height);
      return picker.pick(at)?.object === object;
    });
  const counts = { drawn: 0, differing: 0 };
  for (let i = 0; i < width * height; i++) {
    const at = {
      x: ((i % width) + 0.5) / pixelRatio,
      y: (height - 0.5 - Math.floor(i / width)) / pixelRatio,
    };
    const drawn = objects.find((_, j) => bytes[4 * i + j] > 127);
    counts.drawn += drawn === objects[0] ? 1 : 0;
    counts.differing += picks(drawn, at) ? 0 : 1;
  }
  picker.dispose();
  return counts;
}

/** Where a click falls, in a world whose units are the drawing buffer's pixels. */
async function listenOnStyledCanvas() {
  renderer.setPixelRatio(1);
  renderer.setSize(200, 100, false);
  renderer.domElement.style.cssText = `position: absolute; left: 100px; top: 60px; width: 400px;
    height: 100px; border: 6px solid; padding: 10px 14px; transform: scale(0.5); transform-origin: 0 0`;
  const camera = new THREE.OrthographicCamera(0, 200, 0, -100, -1, 1);
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(999, 999)));
  const picker = await createPicker(scene, camera, renderer.domElement);
  addEventListener('click', (event) => {
    globalThis.clicked = picker
      .pick(event)
      ?.point.toArray()
      .map((it) => it.toFixed(1))
      .join(' ');
  });
}

globalThis.drawn = { names: Object.keys(SCENES), compare, listenOnStyledCanvas };
