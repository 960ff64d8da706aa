/** What the three searches take alike. */
import * as z from 'zod';
import { BUDGET, choice, integer, pathList, text } from '../../toolkit/arguments.js';

export const DEFAULT_TOP_K = 10;
const MAX_TOP_K = 200;
const SHARE = 'a number from 0 to 1';

export const REPO_IDS = pathList().optional();

export const SEARCH_OPTIONS = {
  top_k: integer(1, MAX_TOP_K).optional().describe(`Default ${DEFAULT_TOP_K}`),
  file_filter: text().optional().describe('Only paths that contain it'),
  min_score: z
    .number({ error: SHARE })
    .refine((value) => value >= 0 && value <= 1, { error: SHARE })
    .optional()
    .describe('0 to 1; about 0.7 drops weak matches'),
  mode: choice(['fused', 'lexical', 'vector']).optional().describe('Default fused'),
  offset: integer(0).optional(),
  ...BUDGET,
};

/** A `file_filter` as paths are spelled. */
export function pathPartOf(filter: string | undefined): string | undefined {
  return filter?.replaceAll('\\', '/').replace(/^\.\//, '');
}

export interface SearchOptions extends z.output<z.ZodObject<typeof SEARCH_OPTIONS>> {
  readonly repo_ids?: readonly string[] | undefined;
}
