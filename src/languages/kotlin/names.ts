/** Where Kotlin's names differ from Java's. Facts use Java's, so that each language can read the other's. */
import { baseNameOf } from '../../workspace/paths.js';
import { ARRAY, methodName } from '../java/names.js';

export const PRIMITIVES = ['Boolean', 'Byte', 'Short', 'Char', 'Int', 'Long', 'Float', 'Double'];
const MUTABLE = ['Iterable', 'Iterator', 'ListIterator', 'Collection', 'List', 'Set', 'Map'];

export const JVM_TYPES: ReadonlyMap<string, string> = new Map([
  ['Any', 'Object'],
  ['Array', ARRAY],
  ...PRIMITIVES.map((name) => [name, name.toLowerCase()] as const),
  ...MUTABLE.map((name) => [`Mutable${name}`, name] as const),
]);

export const ARRAY_ELEMENTS: ReadonlyMap<string, string> = new Map(
  PRIMITIVES.map((name) => [`${name}Array`, name.toLowerCase()]),
);

export function accessorName(property: string, kind: 'get' | 'set'): string {
  if (/^is\P{Ll}/u.test(property)) return methodName(kind === 'get' ? property : `set${property.slice(2)}`);
  return methodName(kind + property.charAt(0).toUpperCase() + property.slice(1));
}

/** The class in which Java finds a file's top-level functions and properties. */
export function fileClassOf(path: string): string {
  const stem = baseNameOf(path)
    .replace(/\.kt$/i, '')
    .replace(/[^\p{L}\p{N}_$]/gu, '_')
    .replace(/^\d/, '_$&');
  return `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
}
