/** The tools that find and rewrite code by its syntax. */
import type * as z from 'zod';
import { BUDGET, choice, flag, integer, longText, PAGING, pathList, text } from '../../../toolkit/arguments.js';
import { defineTool, defineWritingTool } from '../../../toolkit/define-tool.js';
import type { Tool } from '../../../toolkit/tool.js';
import { InputError } from '../../../workspace/input-error.js';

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
const ALIASES = { language: 'lang', path: 'paths', skip: 'offset' } as const;

const SEARCH = {
  ...QUERY,
  group_by_file: flag().optional().describe('A line for each file, with positions only'),
  validate_only: flag().optional().describe('Check the pattern or rule, and search nothing'),
  max_matches: integer(1).optional().describe('Default 50, at most 200'),
  offset: PAGING.offset.describe('Matches to skip; also called skip'),
  ...BUDGET,
};

const { pattern: PATTERN, ...NARROWING } = QUERY;
const REPLACE = {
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

const DUMP = {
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

const MAX_MATCHES = 200;

function checkQuery(query: Query): void {
  const given = (['pattern', 'rule', 'node_kind'] as const).filter((name) => query[name]);
  if (given.length === 0)
    throw new InputError('missing_argument', 'Give "pattern", such as foo($A), or "rule" or "node_kind".');
  if (given.length > 1)
    throw new InputError('invalid_argument', `"${given[0]}" and "${given[1]}" both say what to find; give one.`);
  if (query.selector && !query.pattern)
    throw new InputError('invalid_argument', '"selector" needs a "pattern" to select from.');
}

const astGrepSearch = defineTool({
  name: 'ast_grep_search',
  toolset: 'text',
  title: 'Search by syntax',
  description:
    'Find code by its shape, whatever its layout, and never in comments or strings. Each match names its enclosing symbol. ast_grep_dump shows node kinds.',
  input: SEARCH,
  aliases: { ...ALIASES, limit: 'max_matches' },
  limitArgument: 'max_matches',
  check(args) {
    checkQuery(args);
    args.max_matches &&= Math.min(args.max_matches, MAX_MATCHES);
  },
  report: async (args, context) => (await import('./search-report.js')).searchReport(args, context),
});

const astGrepReplace = defineWritingTool({
  name: 'ast_grep_replace',
  toolset: 'text',
  title: 'Rewrite by syntax',
  description:
    'Rewrite code by its shape. It shows a diff and a token; call again with apply and that token to write every file, or none.',
  input: REPLACE,
  aliases: { ...ALIASES, replacement: 'rewrite' },
  check(args) {
    checkQuery(args);
    if (args.rewrite === undefined && !args.rule)
      throw new InputError(
        'missing_argument',
        'ast_grep_replace needs "rewrite": the new code, or "" to delete each match.',
      );
    if (args.apply && (args.offset || args.limit))
      throw new InputError(
        'invalid_argument',
        '"offset" and "limit" page a preview; "apply" changes every match. Narrow it with "paths".',
      );
  },
  overwritesFiles: ({ apply = false }) => apply,
  plan: async (args, context) => (await import('./replace-plan.js')).planReplacement(args, context),
  commit: async (plan, context) => (await import('./replace-report.js')).carryOut(plan, context),
});

const astGrepDump = defineTool({
  name: 'ast_grep_dump',
  toolset: 'text',
  title: 'Show a syntax tree',
  description: 'The syntax tree of a sample or a file, with the node kinds and fields that patterns and rules use.',
  input: DUMP,
  aliases: { language: 'lang', code: 'source', path: 'file' },
  check({ source, file, lang }) {
    if (source && file) throw new InputError('invalid_argument', '"source" and "file" both give the code; give one.');
    if (!file && !(source && lang))
      throw new InputError('missing_argument', 'ast_grep_dump needs "source" and "lang", or "file".');
  },
  report: async (args, context) => (await import('./dump-report.js')).dumpReport(args, context),
});

export const SYNTAX_TOOLS: readonly Tool[] = [astGrepSearch, astGrepReplace, astGrepDump];
