/** The tools that find and rewrite code by its syntax. */
import { defineTool, defineWritingTool } from '../../../toolkit/define-tool.js';
import type { Tool } from '../../../toolkit/tool.js';
import { InputError } from '../../../workspace/input-error.js';
import { ALIASES, DUMP, REPLACE, SEARCH, type Query } from './arguments.js';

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
