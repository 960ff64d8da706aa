import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import type { Answer, AnswerFormat } from '../../src/toolkit/tool.js';
import { TOOLS } from '../../src/toolsets/index.js';
import { SEMANTIC_TOOLS } from '../../src/toolsets/semantic/index.js';
import { runs } from '../strain/mutations.js';
import { openProject } from '../support/ask.js';

// Thousands of answers, on a machine that may be busy.
vi.setConfig({ testTimeout: 300_000 });

const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join('\n');
const DEEP = `${'ordnér-文件夹/'.repeat(12)}deep.ts`;
const LONG_NAME = `long${'Name'.repeat(150)}`;

// Long lists, long names and paths, and text that takes several bytes a character or needs escaping.
const PROJECT = `
-- src/hub.ts --
/** The hub. ${'日本語 "quoted" '.repeat(20)} */
export class Hub {
  run(text = '') {
${times(60, (n) => `    step${n}("${'é\\\\'.repeat(n)}");`)}
    // ${'文'.repeat(3000)}
  }
${times(50, (n) => `  member${n}(value: Map<string, ${n}>) {}`)}
}
${times(60, (n) => `export function step${n}(text: string, other?) { other.go(); ${n < 59 ? `step${n + 1}(text);` : ''} }`)}
${times(
  25,
  (n) => `-- src/users/user${n}.ts --
import { Hub } from '../hub';
export class User${n} extends Hub { run() { super.run('😀'); } }
export function use${n}(hub: Hub, other) { hub.run(); other.run(); return hub.run; }
-- test/user${n}.test.ts --
import { Hub } from '../src/hub';
it('runs "${n}"', () => new Hub().run());`,
)}
-- guide.md --
${times(80, (n) => `# Step ${n} 日本語\nCall \`step${n}()\`.`)}
-- values.yaml --
${times(300, (n) => `key${n}: 1`)}
-- ${DEEP} --
import { Hub } from '${'../'.repeat(12)}src/hub';
export function ${LONG_NAME}() { new Hub().run(); }
${times(15, (n) => `-- broken/b${n}.ts --\nconst = run(Hub;\n-- packed/p${n}.min.js --\nrun()`)}
`;

const CALLS: [string, Record<string, unknown>][] = [
  ['minimal_context', { task: `run the hub steps for users, as ${LONG_NAME} does` }],
  ['minimal_context', { task: 'hub', explain: true }],
  ['handoff_context', { task: '文'.repeat(300), files: ['src'], symbols: [LONG_NAME] }],
  ['get_pr_context', { files: ['src/hub.ts'] }],
  ['verify_plan', { files: ['src/hub.ts'] }],
  ['change_checklist', { symbol: 'Hub.run' }],
  ['dependency_graph', { file: DEEP }],
  ['impacted_files', { changed_files: ['src/hub.ts'] }],
  ['repo_overview', {}],
  ['repo_metrics', {}],
  ['ingestion_report', {}],
  ['file_history', { file: DEEP }],
  ['hotspots', {}],
  ['unused_code', { min_confidence: 'low' }],
  ['license_report', {}],
  ['repo_trend', {}],
  ['cleanup_plan', {}],
  ['security_report', {}],
  ['security_symbols', {}],
  ['attack_surface', {}],
  ['rule_guide', {}],
  ['get_doc_section', { file: 'guide.md' }],
  ['get_config_entries', { file: 'values.yaml' }],
  ['search', { query: 'step' }],
  ['search', { query: 'long name' }],
  ['get_symbol_context', { symbol: 'Hub' }],
  ['get_symbol_context', { symbol: 'Hub.run', verbosity: 'full' }],
  ['get_symbol_context', { symbol: 'src' }],
  ['get_symbol_context', { symbol: 'src/hub.ts' }],
  ['get_symbol_context', { symbol: LONG_NAME }],
  ['read_symbol', { symbol: 'Hub' }],
  ['find_references', { symbol: 'Hub' }],
  ['find_references', { symbol: 'Hub.run' }],
  ['get_call_graph', { symbol: 'Hub.run', depth: 2 }],
  ['get_call_graph', { symbol: LONG_NAME }],
  ['get_implementations', { symbol: 'Hub' }],
  ['file_outline', { file: 'src/hub.ts', include: ['imports', 'importers'] }],
  ['file_outline', { file: DEEP }],
  ['repo_status', {}],
  ['diagnostics', { mode: 'all', paths: ['broken', 'src'] }],
  ['checks_health', {}],
  ['search_codebase', { query: 'hub run step', top_k: 50 }],
  ['multi_repo_search', { query: 'long name' }],
  ['find_similar_code', { code: 'new Hub().run()' }],
  ['list_indexed_files', {}],
  ['get_file_chunks', { filename: 'src/hub.ts' }],
  ['find_definition', { file: DEEP, line: 2 }],
  ['grep', { pattern: 'run|文' }],
  ['grep', { pattern: 'step1', context: 2 }],
  ['glob', { include_dirs: true }],
  ['read_file_by_lines', { file_path: 'src/hub.ts' }],
  ['ast_grep_search', { pattern: 'step1($A)', paths: ['src'] }],
  ['ast_grep_replace', { pattern: 'other.go()', rewrite: 'other.stop()', paths: ['src/hub.ts'] }],
  ['ast_grep_dump', { file: DEEP }],
  ['module_report', { path: 'src/hub.ts', blastRadius: true }],
  ['ast_grep_outline', { paths: ['src/users'] }],
  ['find_path', { from: 'step0', to: 'step59' }],
];

// These need several repositories, commits or records, and their own tests check their budgets.
const TESTED_APART = [
  'repo_list',
  'search_all_repos',
  'duplicate_code',
  'refactor_duplicates',
  'shared_code',
  'graph_diff',
  'mark_diagnostic',
  'list_reviews',
  'get_review',
  'submit_review',
  'update_review_comment',
  'lsp_navigation',
  ...TOOLS.filter(({ toolset }) => toolset === 'architecture').map(({ name }) => name),
  ...TOOLS.filter(({ toolset }) => /^(?:control|memory|identity|code-dev-intel)$/.test(toolset)).map(
    ({ name }) => name,
  ),
];
// These give the very answer of another tool.
const RENAMED = TOOLS.filter(({ toolset }) => toolset === 'pi-lens')
  .map(({ name }) => name)
  .filter((name) => !/^(?:module_report|ast_grep_outline)$/.test(name));
// These choose what to say by the budget, so a larger one does not give the same list.
const SHAPED_BY_BUDGET = new Set([
  'checks_health',
  ...SEMANTIC_TOOLS.map(({ name }) => name).filter((name) => name !== 'list_indexed_files'),
  'minimal_context',
  'handoff_context',
  'verify_plan',
]);

const formats = fc.constantFrom<AnswerFormat>('text', 'json');
const tokensOf = ({ text, data }: Answer, format: AnswerFormat) =>
  Math.ceil(Buffer.byteLength(format === 'json' ? JSON.stringify(data) : text) / 4);

test('every answer of every tool keeps its budget, and says when it was cut', async () => {
  expect(new Set([...CALLS.map(([name]) => name), ...TESTED_APART, ...RENAMED])).toEqual(
    new Set(TOOLS.map(({ name }) => name)),
  );
  const { answer } = await openProject(PROJECT);
  const budgets = fc.oneof(fc.integer({ min: -5, max: 600 }), fc.integer({ min: 600, max: 30_000 }));
  const wholes = new Map<string, Answer>();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...CALLS), budgets, formats, async ([name, args], max_tokens, format) => {
      const cut = await answer(name, { ...args, max_tokens }, format);
      const key = JSON.stringify([name, args, format]);
      const whole = wholes.get(key) ?? (await answer(name, { ...args, max_tokens: 20_000 }, format));
      wholes.set(key, whole);
      expect(tokensOf(cut, format)).toBeLessThanOrEqual(Math.min(Math.max(max_tokens, 256), 20_000));
      const isWhole = SHAPED_BY_BUDGET.has(name) || cut.text === whole.text;
      expect(isWhole || (cut.data.states as string[]).includes('truncated')).toBe(true);
      expect(cut.text.includes('truncated: ')).toBe((cut.data.states as string[]).includes('truncated'));
    }),
    { seed: 2, numRuns: 400 },
  );
});

test('pages add up to the whole', async () => {
  const { answer } = await openProject(PROJECT);

  /** Follows each continuation as an agent would, and gathers the rows of every list. */
  async function gather(name: string, args: object, format: AnswerFormat, rows: Record<string, unknown[]> = {}) {
    let { data } = await answer(name, args, format);
    if (data.needs_max_tokens) ({ data } = await answer(name, { ...args, max_tokens: data.needs_max_tokens }, format));
    expect(data.needs_max_tokens).toBeUndefined();
    for (const key of Object.keys(data.totals ?? {})) (rows[key] ??= []).push(...((data[key] as unknown[]) ?? []));
    for (const { continue_with } of (data.more as { continue_with: object }[]) ?? [])
      await gather(name, { ...args, ...continue_with }, format, rows);
    return rows;
  }
  const sorted = (rows: Record<string, unknown[]>) =>
    Object.entries(rows).map(([key, list]) => [key, list.map((row) => JSON.stringify(row)).sort()]);

  for (const [at, [name, args]] of CALLS.filter(([each]) => !SHAPED_BY_BUDGET.has(each)).entries()) {
    const whole = await gather(name, { ...args, max_tokens: 20_000 }, 'text');
    const { totals } = (await answer(name, args, 'text')).data;
    expect(Object.fromEntries(Object.entries(whole).map(([key, list]) => [key, list.length]))).toEqual(totals ?? {});
    const budgets = fc.noBias(fc.integer({ min: 256, max: 1200 }));
    await fc.assert(
      fc.asyncProperty(budgets, budgets, async (ofText, ofJson) => {
        expect(sorted(await gather(name, { ...args, max_tokens: ofText }, 'text'))).toEqual(sorted(whole));
        expect(sorted(await gather(name, { ...args, max_tokens: ofJson }, 'json'))).toEqual(sorted(whole));
      }),
      { ...runs(1), seed: runs(1).seed + at },
    );
  }
});

test('the default budget is 4,000 tokens, and it is used', async () => {
  const { answer } = await openProject(PROJECT);
  const tokens = tokensOf(await answer('get_call_graph', { symbol: 'Hub.run', depth: 2 }, 'json'), 'json');
  expect(tokens).toBeLessThanOrEqual(4000);
  expect(tokens).toBeGreaterThan(3800);
});

test('limit cuts a list, and an offset or section that does not exist is named', async () => {
  const { data, refusal } = await openProject(PROJECT);
  const args = { symbol: 'Hub' };
  expect((await data('get_implementations', { ...args, limit: 3, offset: 2 })).more).toEqual([
    { list: 'implementations', total: 25, omitted: 20, continue_with: { offset: 5 } },
  ]);
  expect((await data('get_implementations', { ...args, offset: 99 })).notes).toContain(
    'offset 99 is past the last of 25',
  );
  expect(await refusal('get_implementations', { ...args, section: 'x' })).toContain(
    'one of: implementations, possible',
  );
});
