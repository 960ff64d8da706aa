/** How names are spelled in facts. */

/** What a file declares, which those that include it see. */
export const DECLARED_ROOT = 'c';
/** What a file defines for the whole program, which a prototype or a forward declaration leads to. */
export const LINKED_ROOT = 'linked';
export const CONSTRUCTOR = '@new';
/** Arrays are pointers too. */
export const POINTER = '__pointer';

/** In C, `struct stat` and `stat` are two things. */
export function tagName(name: string): string {
  return `struct ${name}`;
}

/** Any other file is compiled on its own, so only one that includes it sees its names. */
export function isHeader(path: string): boolean {
  return !/\.(?:c|cc|cpp|cxx|c\+\+)$/i.test(path);
}
