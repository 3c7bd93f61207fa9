// The one WebAssembly instance, and its memory. Growing that memory kills every view of it, so the
// views stay in this file's variables, which are renewed, and nothing else may keep one.
import * as C from './generated/headers.js';
import { packedModule } from './generated/module.js';

/** An address in the instance's memory. */
export type Pointer = number;

/** Whether a place on a triangle counts. It must not throw. */
export type CutOut = (primitive: number, second: number, third: number) => boolean;

/** @internal */
export let c: C.Functions;
export let u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, u64: BigUint64Array;
export let f32: Float32Array, f64: Float64Array;
export const cutOuts = new Map<number, CutOut>();

const PAGE_BYTES = 65536;

let memory: WebAssembly.Memory | undefined;
let loading: Promise<void> | undefined;

/** A call that the library refused. The message is its sentence. */
export class UnderpickError extends Error {
  override readonly name = 'UnderpickError';
  /** The status's name in the C headers, such as `UPK_BAD_VERTEX`. */
  readonly status: string;

  /** @internal */
  constructor(status: number, detail?: string) {
    const start = c.upk_status_text(status);
    const text = new TextDecoder().decode(u8.subarray(start, u8.indexOf(0, start)));
    super(detail ? `${text} (${detail})` : text);
    this.status = C.statusNames[status];
  }
}

export function check(status: number): void {
  if (status !== C.UPK_OK) throw new UnderpickError(status);
}

/** The number of one of the names that an option may have. */
export function choose<Name extends string>(names: Record<Name, number>, name: Name): number {
  if (Object.hasOwn(names, name)) return names[name];
  throw new UnderpickError(C.UPK_BAD_ENUM, `'${name}' is not ${Object.keys(names).join(', ')}`);
}

function renewViews(): void {
  const { buffer } = loadedMemory();
  u8 = new Uint8Array(buffer);
  u16 = new Uint16Array(buffer);
  u32 = new Uint32Array(buffer);
  u64 = new BigUint64Array(buffer);
  f32 = new Float32Array(buffer);
  f64 = new Float64Array(buffer);
}

/** The allocator asks for no more than it needs, and each growth is slow. */
function growAhead(): void {
  const own = loadedMemory();
  try {
    own.grow(Math.ceil(own.buffer.byteLength / PAGE_BYTES / 4));
  } catch {
    // It is near its limit, and has what was needed.
  }
  renewViews();
}

/** With no `Blob` or `Response`, which cost Node time to load and jsdom has only in part. */
async function gunzip(packed: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const written = writer.write(packed).then(() => writer.close());
  // The last four bytes are the whole length.
  const bytes = new Uint8Array(new DataView(packed.buffer).getUint32(packed.length - 4, true));
  for (let at = 0, chunk; (chunk = (await reader.read()).value); at += chunk.length) {
    bytes.set(chunk, at);
  }
  await written;
  return bytes;
}

async function load(): Promise<void> {
  const packed = Uint8Array.from(atob(packedModule), (letter) => letter.charCodeAt(0));
  const { instance } = await WebAssembly.instantiate(await gunzip(packed), {
    env: { emscripten_notify_memory_growth: growAhead },
    glue: {
      sine: Math.sin,
      cosine: Math.cos,
      angle: Math.atan2,
      keeps: (number: number, primitive: number, second: number, third: number) =>
        cutOuts.get(number)?.(primitive, second, third),
    },
  });
  c = instance.exports as unknown as C.Functions;
  memory = instance.exports.memory as WebAssembly.Memory;
  renewViews();
  (instance.exports._initialize as () => void)();
}

/** Compiles the WebAssembly. Await it before making anything; later calls do nothing more. */
export function init(): Promise<void> {
  return (loading ??= load());
}

export function loadedMemory(): WebAssembly.Memory {
  if (!memory) throw new Error('Underpick is not loaded yet: await init() first.');
  return memory;
}

/** Bytes that all scenes and pickers hold now, and the size of their memory, which never shrinks. */
export function memoryUsage(): { used: number; reserved: number } {
  return { reserved: loadedMemory().buffer.byteLength, used: c.glue_bytes_in_use() };
}

export function allocate(bytes: number): Pointer {
  const block = bytes < 2 ** 31 ? c.malloc(bytes) : 0;
  if (!block) throw new UnderpickError(C.UPK_NO_MEMORY);
  return block;
}

// An assignment to `u32[i]` would name the view before a value that allocates is worked out.

export function setBool(at: Pointer, value: boolean | undefined): void {
  u8[at] = value ? 1 : 0;
}

export function setWord(at: Pointer, value: number): void {
  u32[at >> 2] = value;
}

export function setFloat(at: Pointer, value: number): void {
  f32[at >> 2] = value;
}

export function setDouble(at: Pointer, value: number): void {
  f64[at >> 3] = value;
}

export function setHandle(at: Pointer, value: bigint): void {
  u64[at >> 3] = value;
}

export function setVec2(at: Pointer, x: number, y: number): void {
  setDouble(at + C.upk_vec2_x, x);
  setDouble(at + C.upk_vec2_y, y);
}

export function setVec3(at: Pointer, x: number, y: number, z: number): void {
  setDouble(at + C.upk_vec3_x, x);
  setDouble(at + C.upk_vec3_y, y);
  setDouble(at + C.upk_vec3_z, z);
}

export const getWord = (at: Pointer): number => u32[at >> 2];
export const getDouble = (at: Pointer): number => f64[at >> 3];
export const getHandle = (at: Pointer): bigint => u64[at >> 3];

export function clear(at: Pointer, bytes: number): Pointer {
  u8.fill(0, at, at + bytes);
  return at;
}

/** Blocks of memory that are freed together. */
export class Blocks {
  readonly #blocks: Pointer[] = [];

  take(bytes: number): Pointer {
    const block = allocate(bytes);
    this.#blocks.push(block);
    return block;
  }

  zeroed(bytes: number): Pointer {
    return clear(this.take(bytes), bytes);
  }

  bytes(values: ArrayLike<number>): Pointer {
    const block = this.take(values.length);
    u8.set(values, block);
    return block;
  }

  words(values: ArrayLike<number>): Pointer {
    const block = this.take(4 * values.length);
    u32.set(values, block >> 2);
    return block;
  }

  floats(values: ArrayLike<number>): Pointer {
    const block = this.take(4 * values.length);
    f32.set(values, block >> 2);
    return block;
  }

  free(): void {
    for (let block; (block = this.#blocks.pop());) c.free(block);
  }
}

/** Lends blocks for the length of one call. */
export function withBlocks<T>(use: (blocks: Blocks) => T): T {
  const blocks = new Blocks();
  try {
    return use(blocks);
  } finally {
    blocks.free();
  }
}

/** Room for one struct, made at first use and zeroed at each. */
export function scratch(bytes: number): () => Pointer {
  const count = Math.ceil(bytes / 8);
  let block = 0;
  return () => {
    block ||= allocate(8 * count);
    // For so few, a loop is quicker than `fill`.
    const doubles = f64;
    for (let i = block >> 3, end = i + count; i < end; i++) doubles[i] = 0;
    return block;
  };
}

const output = scratch(8);

/** What a call that makes an object writes through its last argument. */
export function createdWord(call: (out: Pointer) => number): number {
  const out = output();
  check(call(out));
  return getWord(out);
}

export function createdHandle(call: (out: Pointer) => number): bigint {
  const out = output();
  check(call(out));
  return getHandle(out);
}
