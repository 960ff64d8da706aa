import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openModules } from './support.js';

const SIZE = 6;
const NODES = Array.from({ length: SIZE }, (_, node) => node);

const LANGUAGES = [
  {
    pathOf: (n: number) => `f${n}.ts`,
    textOf: (n: number, to: number[]) =>
      `${to.map((m) => (m % 2 ? `export * from './f${m}';` : `import { v${m} } from './f${m}'; v${m};`)).join('\n')}\nexport const v${n} = 1;`,
  },
  {
    pathOf: (n: number) => `p/f${n}.py`,
    textOf: (n: number, to: number[]) =>
      `${to.map((m) => (m % 2 ? `from . import f${m}` : `from p.f${m} import *`)).join('\n')}\nv${n} = 1`,
  },
  {
    pathOf: (n: number) => `g${n >> 1}/f${n}.go`,
    textOf: (n: number, to: number[]) =>
      `package g${n >> 1}\n${to.map((m) => `import _ "m/g${m >> 1}"`).join('\n')}\nvar v${n} = 1`,
  },
];

test('a file depends on another exactly when a change to that one impacts it', async () => {
  const graphs = fc.sample(fc.array(fc.subarray(NODES, { maxLength: 2 }), { minLength: SIZE, maxLength: SIZE }), {
    seed: 6,
    numRuns: 3,
  });
  let pairs = 0;
  for (const graph of graphs) {
    const files = LANGUAGES.flatMap(({ pathOf, textOf }) =>
      NODES.map((n) => ({ n, path: pathOf(n), text: textOf(n, graph[n]) })),
    );
    const { dependsOn, impactedBy } = await openModules(
      ['-- go.mod --\nmodule m', ...files.map(({ path, text }) => `-- ${path} --\n${text}`)].join('\n'),
    );
    const [down, up]: string[][] = [[], []];
    for (const { path, n } of files) {
      const impacted = await impactedBy(path);
      down.push(...(await dependsOn(path, { max_depth: 99 })).map((target) => `${path} ${target}`));
      up.push(...impacted.filter((each) => each !== path).map((importer) => `${importer} ${path}`));
      expect(impacted).toEqual(expect.arrayContaining(await impactedBy(`${path}#v${n}`)));
    }
    expect(up.sort()).toEqual(down.sort());
    pairs += up.length;
  }
  expect(pairs).toBeGreaterThan(30);
});

test('both answers keep their budgets, and their pages add up', async () => {
  const names = Array.from({ length: 120 }, (_, n) => `ordnér-文件夹/${'long'.repeat(n % 9)}${n}`);
  const { answer, data } = await openModules(
    `-- hub.ts --\n${names.map((name) => `import './${name}'; import './${name}.css';`).join('\n')}\n${names.map((name) => `-- ${name}.ts --\nimport '../hub';`).join('\n')}`,
  );
  const calls = [
    ['dependency_graph', { file: 'hub.ts', include_external: true }, 'dependencies', 120],
    ['impacted_files', { changed_files: ['hub.ts'] }, 'impacted', 121],
  ] as const;
  for (const [tool, args, list, total] of calls) {
    for (const max_tokens of [256, 700]) {
      expect(Buffer.byteLength((await answer(tool, { ...args, max_tokens }, 'text')).text)).toBeLessThanOrEqual(
        4 * max_tokens,
      );
      expect(Buffer.byteLength(JSON.stringify(await data(tool, { ...args, max_tokens })))).toBeLessThanOrEqual(
        4 * max_tokens,
      );
    }
    const seen = new Set<string>();
    for (let offset = 0; offset < total; offset += 50)
      for (const { file } of (await data(tool, { ...args, section: list, offset, limit: 50 }))[list]) seen.add(file);
    expect(seen.size).toBe(total);
  }
});
