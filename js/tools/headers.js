// Asks the C compiler what the headers declare, and writes that as TypeScript.
import { execFileSync } from 'node:child_process';

/**
 * @typedef {{ qualType: string, desugaredQualType?: string }} Type
 * @typedef {{ kind: string, name?: string, type?: Type, value?: string, inner?: Node[] }} Node
 */

/** @param {string[]} flags */
function compile(...flags) {
  const all = ['-I../include', '-xc', 'wasm/glue.h', ...flags];
  return execFileSync('emcc', all, { encoding: 'utf8', maxBuffer: 1 << 28 });
}

/**
 * `sizeof_upk_hit`, and `upk_hit_position_x` for the offset of `position.x`.
 * @returns {Generator<[string, number]>}
 */
function* layouts() {
  const dump = compile('-fsyntax-only', '-Xclang', '-fdump-record-layouts-complete');
  for (const record of dump.split('*** Dumping AST Record Layout')) {
    const name = /^ *0 \| struct (upk_\w+)$/m.exec(record)?.[1];
    if (!name) continue;
    yield [`sizeof_${name}`, Number(/sizeof=(\d+)/.exec(record)?.[1])];
    const path = [name];
    for (const [, offset, indent, field] of record.matchAll(/^ *(\d+) \| ((?: {2})+).* (\w+)$/gm)) {
      path.splice(indent.length / 2, Infinity, field);
      yield [path.join('_'), Number(offset)];
    }
  }
}

/**
 * @param {Node} declaration
 * @returns {Generator<[string, number]>}
 */
function* enumerators(declaration) {
  let next = 0;
  for (const { kind, name, inner } of declaration.inner ?? []) {
    if (kind !== 'EnumConstantDecl' || !name?.startsWith('UPK_')) continue;
    const value = Number(inner?.[0].value ?? next);
    yield [name, value];
    next = value + 1;
  }
}

/**
 * The macros that are plain numbers.
 * @returns {[string, number][]}
 */
function limits() {
  const macros = compile('-E', '-dM').matchAll(/^#define (UPK_\w+) (\d+)$/gm);
  return Array.from(macros, ([, name, value]) => [name, Number(value)]);
}

/** @param {Node} declaration */
function signature({ name, type, inner = [] }) {
  /** @param {string} spelling */
  const typeOf = (spelling) =>
    spelling === 'void'
      ? 'void'
      : /^(upk_id|upk_geometry|upk_instance|uint64_t)$/.test(spelling)
        ? 'bigint'
        : 'number';
  const parameters = inner
    .filter((it) => it.kind === 'ParmVarDecl')
    .map((it, i) => `${it.name ?? `p${String(i)}`}: ${typeOf(it.type?.qualType ?? '')}`);
  const returned = typeOf(type?.qualType.split('(')[0].trim() ?? '');
  return `  ${name ?? ''}(${parameters.join(', ')}): ${returned};`;
}

/**
 * The text of a module with every layout and enumerator, and the types of these functions.
 * @param {string[]} functions
 */
export function describeHeaders(functions) {
  /** @type {unknown} */
  const unit = JSON.parse(compile('-fsyntax-only', '-Xclang', '-ast-dump=json'));
  const { inner: declarations = [] } = /** @type {Node} */ (unit);
  const enums = declarations.filter((it) => it.kind === 'EnumDecl');
  const statuses = enums.filter((it) => it.name === 'upk_status');
  const declared = new Map(
    declarations.filter((it) => it.kind === 'FunctionDecl').map((it) => [it.name, it]),
  );
  return [
    '// Written by tools/headers.js.',
    ...[...layouts(), ...limits(), ...enums.flatMap((it) => [...enumerators(it)])].map(
      ([name, value]) => `export const ${name} = ${String(value)};`,
    ),
    'export const statusNames: Record<number, string> = {',
    ...[...enumerators(statuses[0])].map(([name, value]) => `  ${String(value)}: '${name}',`),
    '};',
    'export interface Functions {',
    ...functions.flatMap((name) => declared.get(name) ?? []).map(signature),
    '}\n',
  ].join('\n');
}
