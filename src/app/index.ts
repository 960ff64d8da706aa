/** The library. Everything exported here keeps working in later releases, so it stays small. */
export { InputError } from '../workspace/input-error.js';
export { openRepository } from './repository.js';
export type * from './types.js';
