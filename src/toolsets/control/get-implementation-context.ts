import { BUDGET, choice, flag, integer, listOf, text } from '../../toolkit/arguments.js';
import { DEFAULT_TOKENS } from '../../toolkit/budget.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { DETAIL_LEVELS, FACETS, FACETS_OF_MODE, MAX_ENTRIES, MODES } from './facets.js';
import { pathList } from './path-list.js';

export const getImplementationContext = defineTool({
  name: 'get_implementation_context',
  toolset: 'control',
  title: 'Context for a change',
  description:
    "One bounded picture of the code that you are about to change: its neighbours, calls, API, tests, docs and earlier changes, with an intent's boundaries first. The subject is paths or symbols, else the intent's allowed files, else what is uncommitted. It is evidence, and allows no edit.",
  input: {
    paths: pathList().optional().describe('Files, folders or globs'),
    symbols: pathList().optional().describe('Each as module:symbol, such as src/cart.ts:Cart.add or shop.cart:total'),
    intent_id: text().optional().describe('An active intent: answers from its run, and adds change_control'),
    changed_scope: flag().optional().describe('Take the uncommitted files; not with paths or symbols'),
    mode: choice(MODES).optional().describe('Default implementation; impact adds callers and findings'),
    include: listOf(choice(FACETS)).optional().describe("These facets in place of the mode's"),
    depth: integer(0, 3).optional().describe('Steps along imports and calls, 0 to 3; default 1'),
    detail_level: choice(DETAIL_LEVELS).optional().describe('Default compact'),
    budget: integer(1, MAX_ENTRIES).optional().describe('Entries in all, 1 to 200; default 50'),
    run_id: text().optional().describe('A run that an intent pinned; default the working tree'),
    root: text().optional().describe("The repository's absolute folder"),
    ...BUDGET,
  },
  rootArgument: 'root',
  check({ paths = [], symbols = [], changed_scope: isChangedScope }) {
    if (isChangedScope && paths.length + symbols.length > 0)
      throw new InputError(
        'invalid_argument',
        '"changed_scope" chooses the subject itself; leave out "paths" and "symbols".',
      );
    const malformed = symbols.find((symbol) => !/^.+[:#].|^sym-[0-9a-f]{16}$/.test(symbol.trim()));
    if (malformed === undefined) return;
    const example = /^[\w.]{1,100}\.\w+$/.test(malformed)
      ? malformed.replace(/\.(\w+)$/, ':$1')
      : 'src/cart.ts:Cart.add';
    throw new InputError(
      'invalid_argument',
      `${quoted(malformed)} is not module:symbol; put a colon between them, as in ${example}.`,
    );
  },
  async report(args, context, format) {
    const { contextReport } = await import('./context/report.js');
    const { mode = 'implementation', include = [] } = args;
    const facets = include.length > 0 ? include : FACETS_OF_MODE[mode];
    const request = {
      paths: args.paths ?? [],
      symbols: [...new Set(args.symbols?.map((symbol) => symbol.trim()))].sort(),
      intentId: args.intent_id?.trim(),
      runId: args.run_id?.trim(),
      isChangedScope: args.changed_scope ?? false,
      mode,
      facets: FACETS.filter((facet) => facets.includes(facet)),
      depth: args.depth ?? 1,
      detail: args.detail_level ?? 'compact',
      budget: args.budget ?? 50,
    };
    return contextReport(request, context, { format, maxTokens: args.max_tokens ?? DEFAULT_TOKENS });
  },
});
