import type { z } from 'zod';
import { listOf, text } from '../../toolkit/arguments.js';

// Each is tried on every file of the repository.
const MAX_ENTRIES = 1000;

export function pathList(): z.ZodArray<z.ZodString> {
  const error = `a list of at most ${MAX_ENTRIES} entries`;
  return listOf(text()).refine((entries) => entries.length <= MAX_ENTRIES, { error });
}
