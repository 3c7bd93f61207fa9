// Plays a user of the glTF page. Pictures are left in build/web/screenshots.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { serve, withPage } from './browser.js';

const pages = process.env.UPK_PAGES;

/** A crate of 2 by 2 by 2 at the origin, with a smaller one hidden inside it. */
function crateFiles() {
  const { attributes } = new THREE.BoxGeometry(2, 2, 2).toNonIndexed();
  const bytes = [...new Uint8Array(attributes.position.array.buffer)];
  const bounds = { min: [-1, -1, -1], max: [1, 1, 1] };
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: 'crate', mesh: 0 },
      { name: 'prize', mesh: 0, scale: [0.2, 0.2, 0.2] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: 'VEC3', ...bounds }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ uri: 'data/crate%20body.bin', byteLength: bytes.length }],
  };
  return [
    ['crate.gltf', [...Buffer.from(JSON.stringify(gltf))]],
    ['crate body.bin', bytes],
  ];
}

/** Where the page's camera shows a place on the crate. */
function onScreen(...place) {
  const camera = new THREE.PerspectiveCamera(35, 800 / 500);
  camera.position.set(0.45, 0.5, 1).setLength(3.3 * Math.sqrt(3));
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const { x, y } = new THREE.Vector3(...place).project(camera);
  return [400 * (1 + x), 250 * (1 - y)];
}

function drop(files) {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  document
    .querySelector('canvas')
    .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}

test('The page opens a dropped file, and hovers, lassos, selects faces and measures', async (t) => {
  await withPage(`${await serve(t, `${pages}/bin`)}gltf.html`, async (page) => {
    const { mouse } = page;
    const assertSays = async (text, id = '#found') =>
      assert.match(await page.textContent(id), text);
    const choose = (label) => page.getByText(label, { exact: true }).click();
    const shoot = (name) => page.screenshot({ path: `${pages}/screenshots/gltf-${name}.png` });
    const lasso = async (first, ...rest) => {
      await mouse.move(...first);
      await mouse.down();
      for (const point of rest) await mouse.move(...point);
      await mouse.up();
    };
    const around = [
      [100, 60],
      [700, 60],
      [700, 490],
      [100, 490],
    ];

    await page.getByText('Drop a .glb here').waitFor();
    await mouse.move(498, 351);
    await assertSays(/^cone, face \d+$/);
    await shoot('hover');
    await choose('Faces');
    await lasso([335, 150], [420, 135], [450, 195], [360, 235]);
    await assertSays(/^\d{3} faces selected$/);
    await shoot('faces');

    await page.evaluate(drop, [['notes.glb', [1, 2, 3, 4, 5]]]);
    await page.getByText('notes.glb cannot be read').waitFor();
    await page.evaluate(drop, crateFiles().slice(0, 1));
    await page.getByText('crate.gltf needs crate body.bin').waitFor();
    await page.evaluate(drop, crateFiles());
    await page.getByText('crate.gltf', { exact: true }).waitFor();

    await lasso(...around);
    await assertSays(/^6 faces/);
    await mouse.click(...onScreen(0.5, 0, 1));
    await assertSays(/^1 face selected/);
    await choose('Lasso');
    await lasso(...around);
    await assertSays(/^1 object selected/);
    await choose('See through');
    await lasso(...around);
    await assertSays(/^2 objects/);
    await choose('Hover');
    await mouse.move(...onScreen(-0.5, 0.5, 1));
    await assertSays(/^crate, face 8$/);
    await mouse.move(20, 250);
    await assertSays(/^Nothing$/);

    await choose('Tape');
    await mouse.move(...onScreen(0.03, 0.97, 1));
    await assertSays(/^midpoint of crate$/);
    await mouse.click(...onScreen(-0.97, -0.97, 1));
    await mouse.click(...onScreen(0.97, 0.97, 1));
    await assertSays(/^vertex of crate$/);
    await assertSays(/^2.828 m$/, '#length');
    await shoot('tape');
  });
});
