import type { CompilerFinder } from './compiler.js';
import { findGo } from './go/driver.js';
import { findPyright } from './python/driver.js';
import { findTypeScript } from './typescript/driver.js';

/** By language family. */
export const COMPILER_FINDERS: ReadonlyMap<string, CompilerFinder> = new Map([
  ['typescript', findTypeScript],
  ['go', findGo],
  ['python', findPyright],
]);
