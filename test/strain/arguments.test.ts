/** Calls every tool with missing, wrong, empty and huge arguments. A new tool is called too, since the list is the catalog's. */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../src/app/session.js';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { TOOLS } from '../../src/toolsets/index.js';
import { InputError } from '../../src/workspace/input-error.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { SHOP } from '../surfaces/built.js';
import { sampleFor } from '../team/matrix/samples.js';

const SMALLEST_BUDGET = 256;
const LARGEST_BUDGET = 20_000;
const RARER_TEXTS = process.env.SEXTANT_FUZZ ? ['é😀'.repeat(100), '../..', 'constructor'] : [];
const TEXTS = ['', 'a/'.repeat(100_000), '(*[\\\0\n--x', ...RARER_TEXTS];
const MISSHAPEN = [{}, null, [], 'text'];
const WRONG = [null, { a: [] }];

function valuesFor(schema) {
  if (schema.type === 'array')
    return [[], ...valuesFor(schema.items ?? {}).map((item) => [item]), Array(5000).fill(sampleItemOf(schema))];
  if (schema.type === 'string') return [...WRONG, ...(schema.enum ?? TEXTS)];
  return schema.type === 'boolean' ? [...WRONG, true, false] : [...WRONG, 'many', -1, 0, 0.5, 1e15];
}

function sampleItemOf({ items }) {
  return items?.enum?.[0] ?? 'src/checkout.ts';
}

function callsOf(tool) {
  const [{ properties }, sample] = [describeTool(tool).inputSchema, sampleFor(tool)];
  const usual = { ...sample, ...('max_tokens' in properties && { max_tokens: SMALLEST_BUDGET }) };
  return [
    ...MISSHAPEN,
    { ...usual, ['x'.repeat(100_000)]: 1 },
    // Once in each format.
    usual,
    usual,
    ...Object.entries(properties)
      // Every tool reads these two in the same code, so a few try them for all.
      .filter(([name]) => !['repo', 'max_tokens'].includes(name) || ['search', 'grep', 'repo_list'].includes(tool.name))
      .flatMap(([name, schema]) => valuesFor(schema).map((value) => ({ ...usual, [name]: value }))),
  ];
}

async function faultOf(session: Session, tool: string, args, format: 'text' | 'json', answered: Set<string>) {
  const budget = args?.max_tokens === SMALLEST_BUDGET ? SMALLEST_BUDGET : LARGEST_BUDGET;
  const tokensOf = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);
  try {
    const { text, data } = await session.call(tool, args, { format });
    answered.add(tool);
    const tokens = tokensOf(format === 'json' ? JSON.stringify(data) : text);
    // The house style is asked for by a flag, and comes on top.
    return tokens > budget && !args?.conventions ? `answered in ${tokens} tokens of ${format}` : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) return `threw ${error.stack.slice(0, 400)}`;
    if (/\n\s+at |\[object Object\]|\bundefined\b/.test(error.message))
      return `refused with ${error.message.slice(0, 200)}`;
    return tokensOf(error.message) > SMALLEST_BUDGET ? `refused in ${tokensOf(error.message)} tokens` : undefined;
  }
}

async function faultsIn(root: string, callsFor) {
  vi.stubEnv('SEXTANT_CONFIG_DIR', temporaryFolder());
  const session = new Session({ root, cacheFolder: temporaryFolder() });
  onTestFinished(() => session.close());
  const [faults, answered] = [[], new Set<string>()];
  for (const tool of TOOLS)
    for (const [at, args] of callsFor(tool).entries()) {
      const fault = await faultOf(session, tool.name, args, at % 2 === 0 ? 'text' : 'json', answered);
      const shown = () =>
        JSON.stringify(args, (_, value) => (value?.length > 40 ? value.slice(0, 3) + `…${value.length}` : value)).slice(
          0,
          200,
        );
      if (fault) faults.push(`${tool.name} ${shown()} ${fault}`);
    }
  // Or else every call might have been refused for one reason, before any tool ran.
  expect(answered.size).toBeGreaterThan(TOOLS.length / 2);
  return faults;
}

test(
  'no argument crashes a tool, or takes its answer or its refusal over the budget',
  { timeout: 240_000 },
  async () => {
    const root = unpack(SHOP);
    git(root, 'commit', '-qm', 'Open the shop');
    appendFileSync(join(root, 'src/checkout.ts'), 'export function refund() { checkout(null); }\n');
    expect(await faultsIn(root, callsOf)).toEqual([]);
  },
);

test('nor does a repository with no file and no commit', async () => {
  expect(await faultsIn(unpack(''), (tool) => [{}, sampleFor(tool)])).toEqual([]);
});

test('nor do manifests that are nested ten thousand deep', async () => {
  const deep = `{"a":${'['.repeat(10_000)}${']'.repeat(10_000)}}`;
  const root = unpack(`${SHOP}-- package.json --\n${deep}\n-- tsconfig.json --\n${deep}\n`);
  expect(await faultsIn(root, (tool) => [sampleFor(tool)])).toEqual([]);
});
