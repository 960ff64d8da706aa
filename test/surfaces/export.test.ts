import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dotLines } from '../../src/surfaces/export/dot.js';
import { drawAround, type Centre, type Drawing } from '../../src/surfaces/export/drawing.js';
import { mermaidLines } from '../../src/surfaces/export/mermaid.js';
import { canRun } from '../plan/support.js';
import { openProject } from '../support/ask.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { sextant, SHOP } from './built.js';

const PROJECT = `
-- store.ts --
export interface Store { save(): void }
export class Disk implements Store {
  constructor() {}
  save() { [1].forEach(() => encode()); encode(); }
  flush() {}
}
export function encode() { trim(); }
function trim() {}
-- main.ts --
import { Disk, type Store } from './store';
export function run(store: Store) { store.save(); }
export function main() { run(new Disk()); }
export function vague(loose) { loose.flush(); }
export function outer() { vague(1); }
export function apply(work: () => void) { work(); }
function job() {}
apply(job);
-- decoy.ts --
function encode() {}
encode();
-- shape.go --
package shape
type Shape interface{ Area() int }
-- square.go --
package shape
type Square struct{}
func (Square) Area() int { return 1 }
`;

test('a neighbourhood follows each side by itself, through dispatch, values and implicit interfaces', async () => {
  const { snapshot } = await openProject(PROJECT);
  const draw = (symbol: string, reach: Partial<Centre> = {}) => {
    const { shapes, notes } = drawAround(snapshot(), {
      symbol,
      depth: 1,
      direction: 'both',
      limit: 100,
      ...reach,
    });
    const short = (id: string) => id.replace(/.*#/, '');
    const arrows = [...shapes].filter((shape) => shape.type === 'arrow');
    return [...arrows.map((each) => `${short(each.source)} ${each.label} ${short(each.target)}`), ...notes];
  };
  const [dispatch, twice] = ['Store.save dispatches to Disk.save', 'Disk.save calls x2 encode'];
  expect(draw('store.ts:encode')).toEqual([twice, 'encode calls trim']);
  expect(draw('store.ts:encode', { direction: 'in', depth: 3 })).toEqual([twice, dispatch, 'run calls Store.save']);
  expect(draw('Store.save', { direction: 'out', depth: 9 })).toEqual([dispatch, twice, 'encode calls trim']);
  expect(draw('Disk', { direction: 'out' })).toEqual([
    'Disk implements Store',
    'Disk dispatches to Disk.constructor',
    twice,
  ]);
  expect(draw('Disk.constructor', { direction: 'in', depth: 2 })).toContain('main instantiates Disk');
  expect(draw('job')).toContain('apply may call job');
  expect(draw('Shape', { direction: 'in' })).toContain('Square implements Shape');
  expect(draw('store.ts')).toEqual(['main.ts imports store.ts']);
  expect(draw('flush', { depth: 3 })).toEqual([
    'vague calls (guess) Disk.flush',
    '1 site in it or with its name did not resolve',
  ]);
  expect(draw('store.ts:encode', { limit: 1 })).toEqual([twice, '1 more arrow left out; raise --limit']);
});

// Graphviz and Mermaid draw each of these as the name.
test.each([
  ['a "b", [c]', String.raw`a \"b\", [c]`, 'a #34;b#34;#44; #91;c#93;'],
  ['one\ntwo', 'one\u240Atwo', 'one#9226;two'],
  ['a --> b %% c', 'a --> b %% c', 'a #45;#45;#62; b #37;#37; c'],
  ['\\N ends\\', '\\\\N ends\\\\', '#92;N ends#92;'],
  ['<b>&amp;#35;', '<b>&amp;amp;#35;', '#60;b#62;#38;amp#59;#35;35#59;'],
  ['A.__init__ is_ok', 'A.__init__ is_ok', 'A#46;#95;#95;init#95;#95; is_ok'],
  ['direction LR www.a.b', 'direction LR www.a.b', 'direction#32;LR www#46;a.b'],
  ['fa:fa-car $$', 'fa:fa-car $$', 'fa#58;#8288;fa-car #36;#8288;#36;'],
  ['\u65e5\u672c \u{1F600}', '\u65e5\u672c \u{1F600}', '\u65e5\u672c #128512;'],
])('the name %j stays text in a diagram', (name, dot, mermaid) => {
  const drawing: Drawing = { shapes: [{ type: 'box', id: name, lines: [name, 'a.ts:1'], isCentre: false }], notes: [] };
  expect([...dotLines(drawing)]).toContain(`  ${JSON.stringify(name)} [label="${dot}\\na.ts:1"];`);
  expect([...mermaidLines(drawing)]).toContain(`  n0["${mermaid}<br>a.ts:1"]`);
});

test('the command draws a neighbourhood, or in DOT the whole graph', () => {
  const root = unpack(SHOP);
  expect(sextant(root, ['export', '--format', 'mermaid', '--symbol', 'encodeItem']).stdout).toBe(`flowchart LR
  classDef centre stroke-width:3px
  n0["encodeItem<br>src/store.ts:10"]:::centre
  n1["DiskStore.save<br>src/store.ts:6"]
  n1 -->|"calls"| n0
`);
  const { stdout } = sextant(root, ['export', '--format', 'dot']);
  expect(stdout).toContain('  "src/checkout.ts" -> "src/store.ts" [label="imports"];\n');
  expect(stdout).toContain('  "src/store.ts#DiskStore.save" -> "src/store.ts#encodeItem" [label="calls"];\n}\n');
});

test.runIf(canRun('python3', '--version'))('a CSV parser reads back what the JSON lines hold', () => {
  const names = ['a "b", c', 'one\r\ntwo', 'ends\\', '\\"', '\u65e5\u672c'].map((name) => JSON.stringify(name));
  const root = unpack(`-- a,"b".ts --\nclass K {\n${names.map((name) => `${name}() { new K(); }`).join('\n')}\n}`);
  const out = join(temporaryFolder(), 'new', 'graph');
  const run = () => sextant(root, ['export', '--format', 'csv', '--out', out]).stdout;
  expect([run(), run()]).toEqual(Array(2).fill(`Wrote 7 symbols and 5 edges to ${out}.\n`));
  expect(readdirSync(out).sort()).toEqual(['edges.csv', 'symbols.csv']);

  const script = `import csv, json, sys; print(json.dumps(list(csv.DictReader(open(sys.argv[1], newline='', encoding='utf8'), strict=True))))`;
  const read = (file: string) => JSON.parse(execFileSync('python3', ['-c', script, join(out, file)]).toString());
  const lines = sextant(root, ['export']).stdout.trimEnd().split('\n');
  const records = (wanted: string) => lines.map((line) => JSON.parse(line)).filter(({ type }) => type === wanted);
  expect(read('symbols.csv')).toMatchObject(
    records('symbol').map(({ id, name, file, line, signature }) => ({
      'id:ID': id,
      ':LABEL': 'Symbol',
      name,
      file,
      'line:int': String(line),
      signature,
      'test:boolean': 'false',
    })),
  );
  expect(read('edges.csv')).toMatchObject(
    records('edge').map(({ source, target }) => ({ ':START_ID': source, ':END_ID': target, ':TYPE': 'INSTANTIATES' })),
  );
});

test.each([
  [2, '--format mermaid', 'give --symbol'],
  [2, '--format csv', '--out'],
  [2, '--out graph', '--format csv'],
  [2, '--symbol checkout', 'dot or mermaid'],
  [2, '--format dot --depth 2', 'give --symbol'],
  [2, '--format dot --symbol checkout --depth 0', '1 or more'],
  [1, '--format dot --symbol encodeItme', 'encodeItem'],
  [1, '--format csv --out taken', 'cannot be written in taken'],
])('exits %i for export %s', (status, flags, cause) => {
  const root = unpack(SHOP);
  writeFileSync(join(root, 'taken'), '');
  const refusal = { status, stdout: '', stderr: expect.stringContaining(cause) };
  expect(sextant(root, ['export', ...flags.split(' ')])).toEqual(refusal);
});
