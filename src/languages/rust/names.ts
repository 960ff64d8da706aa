/** How names are spelled in facts. */

/** Where `impl` blocks are listed, by the simple name of their type. */
export const IMPLS = 'rust.impl';
/** Where the methods of blocks are listed whose type the repository does not declare. */
export const FOREIGN_METHODS = 'rust.method';
export const MACROS = 'rust.macro';
export const EXPORTED_MACROS = 'rust.exported';

export const CONSTRUCTOR = '@new';
/** The member of a module that holds what a glob import takes from it. */
export const PUBLIC_FACE = '*';
export const SLICE = '__slice';

/** Members of the prelude's types that say what a loop, `?` and `.await` give. */
export const [ITEM, SUCCESS, OUTPUT] = ['ITEM__', 'SUCCESS__', 'OUTPUT__'];

export const STANDARD_CRATES: ReadonlySet<string> = new Set(['std', 'core', 'alloc']);
export const INTEGERS = 'u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize'.split(' ');
export const PRIMITIVES: ReadonlySet<string> = new Set([...INTEGERS, 'f32', 'f64', 'bool', 'char', 'str']);

export function isCapitalized(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}

/** A function may be named like a module or a field. Capitalised names need no mark: `Point(1)` does mean the type. */
export function valueName(name: string): string {
  return isCapitalized(name) ? name : `${name}()`;
}

export function macroName(name: string): string {
  return `${name}!`;
}

/** A generic enum has the fields of its variants under these names, so that a pattern gets its type arguments. */
export function payloadName(variant: string, field: string): string {
  return `${variant}__${field}`;
}

/** A `mod x;` as the header lists it: the path from the file's own module, and what `#[path]` says. */
export function submoduleEntry(segments: readonly string[], path: string | undefined): string {
  return segments.join('::') + (path === undefined ? '' : `=${path}`);
}

/** Before an entry, says that the module has `#[macro_use]`. */
export const MACRO_USE = '!';

export function readSubmoduleEntry(entry: string): {
  segments: string[];
  path: string | undefined;
  takesMacros: boolean;
} {
  const [, mark, name = '', path] = /^(!?)([^=]*)(?:=([^]*))?$/.exec(entry) ?? [];
  return { segments: name.split('::'), path, takesMacros: mark === MACRO_USE };
}

/** For an attribute as a symbol lists it. */
export function isTestAttribute(decorator: string): boolean {
  return /(?:^#\[|::)(?:test|bench|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)\]$/.test(decorator);
}
