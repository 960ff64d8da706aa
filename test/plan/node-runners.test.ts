import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsOf, NODE_MODULES, openPlanned } from './support.js';

const RUNNERS = {
  vitest: { script: 'vitest --globals', head: '' },
  jest: { script: 'jest', head: '' },
  mocha: { script: "mocha --timeout 5000 'test/**/*.js'", head: '' },
  'node:test': { script: 'node --test test/', head: "const { describe, it } = require('node:test');" },
};

function projectFor({ script, head }: { script: string; head: string }, more = '') {
  const file = (name: string, up: string, body: string) => `-- packages/my app/test/${name} --
${head}
const { price, tax } = require('${up}price.js');
const mark = (name) => require('node:fs').appendFileSync(process.env.MARKS, name + '\\n');
${body}`;
  return `
-- package.json --
{ "workspaces": ["packages/*"] }
-- packages/my app/package.json --
${JSON.stringify({ name: 'app', scripts: { test: script } })}
-- packages/my app/price.js --
function price() { return 1; }
function tax() { return 2; }
module.exports = { price, tax };
${file(
  'price.test.js',
  '../',
  `describe('price (net)', () => {
  it("it's \\"$(touch hacked)\\" \`touch hacked\` [a-z]+  twice", () => { price(); mark('quoted'); });
  it('adds', () => { price(); mark('adds'); });
  it('adds up', () => { tax(); mark('longer title'); });
  describe('rates', () => {
    for (const rate of [1, 2]) it(\`rate \${rate}\`, () => { price(); mark('rate' + rate); });
  });
});
it('--dash', () => { price(); mark('dash'); });
it('adds', () => { tax(); mark('same title outside'); });`,
)}
${file('deep/test/price.test.js', '../../../', "it('--dash', () => { mark('same path and title'); });")}
${file("-it's [id] $(x).test.js", '../', "it('computed ' + 1, () => { price(); mark('computed'); });")}
${more}`;
}

const REACHING = ['adds', 'computed', 'dash', 'quoted', 'rate1', 'rate2'];
const EDIT = ['packages/my app/price.js', 'return 1', 'return 3'] as const;

test.for(Object.entries(RUNNERS))('%s runs the tests that reach the change, and no others', async ([name, runner]) => {
  const { planFor, run, root } = await openPlanned(projectFor(runner), { node_modules: NODE_MODULES });
  const { steps } = await planFor(...EDIT);
  // Node 20 cannot tell two tests of one title apart.
  expect(await run(steps)).toEqual(name === 'node:test' ? [...REACHING, 'same title outside'] : REACHING);
  expect(existsSync(join(root, 'packages/my app/hacked'))).toBe(false);
});

test.for(Object.entries(RUNNERS))('%s runs a folder when the files do not fit', async ([, { script, head }]) => {
  const names = ['a', 'b', 'c', 'd'];
  const files = names.map(
    (name) => `-- test/near/${name.repeat(200)}.test.js --
${head}
const { price } = require('../../price.js');
it('works', () => { price(); require('node:fs').appendFileSync(process.env.MARKS, '${name}\\n'); });`,
  );
  const manifest = JSON.stringify({ scripts: { test: script.replace(' test/', '') } });
  const { planFor, run } = await openPlanned(
    `-- package.json --\n${manifest}\n-- price.js --\nexports.price = function () { return 1; };\n${files.join('\n')}`,
    { node_modules: NODE_MODULES },
  );
  const plan = await planFor('price.js', 'return 1', 'return 3', { max_tokens: 256 });
  expect(plan).toMatchObject({ steps: [{ tests: 4 }], states: [] });
  expect(await run(plan.steps)).toEqual(names);
});

test('mocha is narrowed by titles where its configuration loads every file', async () => {
  const { planFor, run } = await openPlanned(
    `
-- package.json --
{ "devDependencies": { "mocha": "11" } }
-- .mocharc.json --
{ "spec": "test/*.js" }
-- price.js --
exports.price = function () { return 1; };
-- test/a.js --
const { price } = require('../price.js');
it('a', () => { price(); require('node:fs').appendFileSync(process.env.MARKS, 'a\\n'); });
-- test/b.js --
it('b', () => { require('node:fs').appendFileSync(process.env.MARKS, 'b\\n'); });`,
    { node_modules: NODE_MODULES },
  );
  expect(await run((await planFor('price.js', 'return 1', 'return 3')).steps)).toEqual(['a']);
});

const TYPESCRIPT = `
-- src/price.ts --
export function price(): number { return 1; }
-- src/price.test.ts --
import { appendFileSync } from 'node:fs';
import { test } from 'vitest';
import { price } from './price.js';
test('price', () => { price(); appendFileSync(process.env.MARKS!, 'price\\n'); });
test('other', () => { appendFileSync(process.env.MARKS!, 'other\\n'); });`;

test('a TypeScript project without scripts gets its runner and the compiler', async () => {
  const settings = '{ "compilerOptions": { "module": "nodenext", "types": [] }, "files": ["src/price.ts"] }';
  const { planFor, run } = await openPlanned(`-- package.json --\n{}\n-- tsconfig.json --\n${settings}${TYPESCRIPT}`, {
    node_modules: NODE_MODULES,
  });
  const { steps } = await planFor('src/price.ts', 'return 1', 'return 2');
  expect(await run(steps)).toEqual(['price']);
  await planFor('src/price.ts', 'return 1', 'return "one"');
  await expect(run(steps.slice(1))).rejects.toThrow('TS2322');
});

test('a script that starts no known runner runs whole, and the plan says so', async () => {
  const { planFor, run } = await openPlanned(`
-- package.json --
{ "scripts": { "test": "node price.test.js" } }
-- price.js --
exports.price = function () { return 1; };
-- price.test.js --
require('./price.js').price();
require('node:fs').appendFileSync(process.env.MARKS, 'script\\n');`);
  const { steps, notes } = await planFor('price.js', 'return 1', 'return 3');
  expect(await run(steps)).toEqual(['script']);
  expect(notes).toEqual(['the test script of package.json starts no known runner, so it runs whole']);
});

test.for([
  ['pnpm-lock.yaml', 'pnpm test', 'pnpm run'],
  ['yarn.lock', 'yarn test', 'yarn run'],
  ['bun.lock', 'bun run test', 'bun run'],
  ['package-lock.json', 'npm test --', 'npm run'],
])('%s chooses the package manager', async ([lock, tests, scripts]) => {
  const { planFor } = await openPlanned(`-- ${lock} --
-- package.json [bom] [crlf] --
{ "scripts": { "test": "vitest run", "lint": "x", "build": "x", "typecheck": "x" }, "devDependencies": { "vitest": "^4.0.0" } }${TYPESCRIPT}`);
  expect(commandsOf(await planFor('src/price.ts', 'return 1', 'return 2'))).toEqual([
    `${tests} src/price.test.ts -t '^ ?price$'`,
    ...['typecheck', 'build', 'lint'].map((name) => `${scripts} ${name}`),
  ]);
});

test('the script whose configuration collects the file lends its variables and options, without coverage', async () => {
  const { planFor } = await openPlanned(`-- package.json --
{ "packageManager": "pnpm@9.0.0", "scripts": {
  "test:browser": "vitest run -c browser.config.ts",
  "test:node": "tsc && cross-env TZ='Etc/GMT 1' vitest run --coverage --config node.config.ts src" } }
-- browser.config.ts --
export default { test: { include: ['e2e/**/*.test.ts'] } };
-- node.config.ts --
export default { test: { include: ['./src/**/*.test.ts'] } };${TYPESCRIPT}`);
  expect(commandsOf(await planFor('src/price.ts', 'return 1', 'return 2'))).toEqual([
    "TZ='Etc/GMT 1' pnpm exec vitest --config node.config.ts src/price.test.ts --run -t '^ ?price$'",
  ]);
});
