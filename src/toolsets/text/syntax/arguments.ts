/** The arguments of the tools that find and rewrite code by its syntax. */
import type * as z from 'zod';
import { BUDGET, choice, flag, integer, longText, PAGING, pathList, text } from '../../../toolkit/arguments.js';

const QUERY = {
  pattern: longText().optional().describe('Code, with $NAME for one node and $$$NAME for any number: foo($A, $$$REST)'),
  lang: text().optional().describe('Default: every language in which the pattern parses'),
  paths: pathList().optional().describe('Files, folders or globs; ! leaves out'),
  rule: longText().optional().describe('ast-grep YAML rules, in place of pattern'),
  node_kind: text().optional().describe('Every node of this kind, in place of pattern'),
  selector: text().optional().describe('The kind of the part of pattern to match; the rest is context'),
  strictness: choice(['smart', 'relaxed', 'ast', 'cst', 'signature', 'template']).optional().describe('Default smart'),
  inside_kind: text().optional().describe('Only within a node of this kind'),
  has_kind: text().optional().describe('Only with a child of this kind'),
  has_descendant_kind: text().optional().describe('Only with such a node at any depth'),
  follows: longText().optional().describe('Only right after this pattern'),
  precedes: longText().optional().describe('Only right before this pattern'),
};
export const ALIASES = { language: 'lang', path: 'paths', skip: 'offset' } as const;

export const SEARCH = {
  ...QUERY,
  group_by_file: flag().optional().describe('A line for each file, with positions only'),
  validate_only: flag().optional().describe('Check the pattern or rule, and search nothing'),
  max_matches: integer(1).optional().describe('Default 50, at most 200'),
  offset: PAGING.offset.describe('Matches to skip; also called skip'),
  ...BUDGET,
};

const { pattern: PATTERN, ...NARROWING } = QUERY;
export const REPLACE = {
  pattern: PATTERN,
  rewrite: longText()
    .optional()
    .describe('The new code, with the metavariables of pattern; "" deletes. Or a fix in rule'),
  ...NARROWING,
  apply: flag().optional().describe('Write the files; by default it only previews'),
  token: text().optional().describe("The preview's. With it, nothing is written if the change is now another"),
  allow_syntax_errors: flag().optional().describe('Apply even if the new code does not parse'),
  ...PAGING,
};

export const DUMP = {
  source: longText().optional().describe('A sample of code'),
  lang: text().optional().describe('Its language'),
  file: text().optional().describe('A path from the root, in place of source'),
  line: integer(1).optional().describe('Only the nodes that reach this line'),
  include_anonymous: flag().optional().describe('Also keywords and punctuation'),
  ...PAGING,
};

export type Query = z.output<z.ZodObject<typeof QUERY>> & { readonly rewrite?: string | undefined };
export type SearchArguments = z.output<z.ZodObject<typeof SEARCH>>;
export type ReplaceArguments = z.output<z.ZodObject<typeof REPLACE>>;
export type DumpArguments = z.output<z.ZodObject<typeof DUMP>>;
