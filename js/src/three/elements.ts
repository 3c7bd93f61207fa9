// The vertices, edges and faces of a result, by object and in three.js's numbers.
import type { Object3D } from 'three';
import * as C from '../generated/headers.js';
import type { ElementKind } from '../query.js';
import { readNumbers } from '../result.js';
import { type Pointer, c, getHandle, getWord } from '../wasm.js';
import type { Mirror } from './mirror.js';
import { SpriteThing } from './single.js';

/** An object, or one of its instances. */
export interface Selected {
  object: Object3D;
  instanceId?: number;
  batchId?: number;
}

export interface SelectedElements extends Selected {
  /** In rising order: vertices, pairs of vertices with the lesser first, or each `faceIndex`. */
  indices: Uint32Array;
}

/** Joins the runs of an object's parts, which may share elements. */
function join(runs: Uint32Array[], areEdges: boolean): Uint32Array {
  if (runs.length === 1) return runs[0];
  const size = areEdges ? 2 : 1;
  const keys = new BigUint64Array(runs.reduce((count, run) => count + run.length / size, 0));
  // The halves of each key, so that they sort by an element's first number and then its last.
  const halves = new Uint32Array(keys.buffer);
  let end = 0;
  for (const run of runs) {
    for (let i = 0; i < run.length; i += size) {
      halves[end++] = run[i + size - 1];
      halves[end++] = run[i];
    }
  }
  keys.sort();
  const joined = new Uint32Array(keys.length * size);
  let length = 0;
  for (let i = 0; i < end; i += 2) {
    if (i && halves[i] === halves[i - 2] && halves[i + 1] === halves[i - 1]) continue;
    joined[length++] = halves[i + 1];
    if (areEdges) joined[length++] = halves[i];
  }
  return joined.slice(0, length);
}

/** @internal */
export function readElements(mirror: Mirror, result: Pointer, kind: ElementKind) {
  const byId = new Map<bigint, { found: SelectedElements; runs: Uint32Array[] }>();
  for (let i = 0, run; (run = c.upk_result_elements(result, i)); i++) {
    const thing = mirror.thingAt(run + C.upk_elements_id);
    if (thing instanceof SpriteThing) continue;
    const copy = getWord(run + C.upk_elements_id);
    const shape = thing.shapeAt(run + C.upk_elements_id, run + C.upk_elements_instance);
    const numbers = readNumbers(run, kind === 'edges');
    for (let j = 0; kind === 'faces' && j < numbers.length; j++) {
      numbers[j] = shape.cornerOf(numbers[j]) / 3;
    }
    const id = getHandle(run + C.upk_elements_id);
    const entry = byId.get(id) ?? { found: { object: thing.object, indices: numbers }, runs: [] };
    thing.nameCopy?.(entry.found, copy);
    entry.runs.push(numbers);
    byId.set(id, entry);
  }
  return Array.from(byId.values(), ({ found, runs }) => {
    found.indices = join(runs, kind === 'edges');
    return found;
  });
}
