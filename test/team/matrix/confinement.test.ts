/** The server's disk holds other tenants' code. Neither an argument nor a repository's own files may lead there. */
import { rmSync } from 'node:fs';
import { join, parse, relative } from 'node:path';
import { expect, test } from 'vitest';
import { describeTool } from '../../../src/app/tools/tool-description.js';
import { committed } from '../../hooks/support.js';
import { slashed } from '../../support/platform.js';
import { unpack } from '../../support/txtar.js';
import { SHOP } from '../../surfaces/built.js';
import { run, userEnv } from '../clients/support.js';
import { startTeam } from '../support.js';
import { sampleFor, SERVED } from './samples.js';

const PLACE = /file|path|folder|root|^symbols?$|^rule$|^diff$|^sarif$|^base$|^head$/i;

/** A relative path that leads there from any folder of the same disk. */
const fromAnywhere = (path: string) => '../'.repeat(20) + slashed(relative(parse(path).root, path));

const outside = () =>
  unpack(
    `-- go.mod --
module example.test/theirs
-- theirs.go --
package theirs
func Charge(canaryArgument int) {}
-- theirs.ts --
export const canaryValue = 1;
-- LICENSE --
SPDX-License-Identifier: Zlib
`,
    { useGit: false },
  );

async function serving(root: string) {
  const server = await startTeam({ SEXTANT_RATE_LIMIT: '0' });
  const org = await server.organisation('acme');
  const owner = await server.user('owner', org, 'owner');
  await server.sync(await server.folder(org, 'shop', root, owner));
  return owner.agent;
}

test("no tool's answer depends on a file that an argument names outside", async () => {
  const [theirs, agent] = [outside(), await serving(committed(SHOP).root)];
  const places = [theirs, join(theirs, 'theirs.ts'), fromAnywhere(join(theirs, 'theirs.ts'))];
  const calls = SERVED.filter(({ permission }) => permission === 'read').flatMap((tool) =>
    Object.entries(describeTool(tool).inputSchema.properties)
      .filter(([name, { type }]) => PLACE.test(name) && (type === 'string' || type === 'array'))
      .flatMap(([name, { type }]) =>
        places.map((place) => [tool.name, { ...sampleFor(tool), [name]: type === 'array' ? [place] : place }]),
      ),
  );
  expect(calls.length).toBeGreaterThan(200);
  const answers = async () => {
    const all = [];
    for (let at = 0; at < calls.length; at += 30)
      all.push(...(await Promise.all(calls.slice(at, at + 30).map(([tool, args]) => agent.call(tool, args)))));
    return all.map(({ text }, at) => `${JSON.stringify(calls[at])} ${text}`);
  };
  const before = await answers();
  expect(before.filter((text) => /canary|sextant-team-|The server failed/.test(text))).toEqual([]);
  rmSync(theirs, { recursive: true });
  const after = await answers();
  expect(before.filter((text, at) => text !== after[at])).toEqual([]);
});

test("a repository's manifests and imports lead nowhere outside it", async () => {
  const theirs = outside();
  const far = fromAnywhere(theirs);
  const { root } = committed(`-- go.mod --
module example.test/ours
require example.test/theirs v1.0.0
replace example.test/theirs => ${slashed(theirs)}
-- main.go --
package main
import "example.test/theirs"
func main() { theirs.Charge(1) }
-- main.ts --
import '${far}/theirs';
import '${far}/absent';
`);
  const definition = { file: 'main.go', line: 3, symbol: 'Charge', include_dependencies: true };
  const onOneMachine = await run(root, ['call', 'find_definition', JSON.stringify(definition)], userEnv());
  expect(onOneMachine.stdout).toContain('canaryArgument');

  const agent = await serving(root);
  const found = await agent.call('find_definition', definition);
  expect([found.status < 500, found.text]).toEqual([true, expect.not.stringContaining('canary')]);
  const { unresolved } = (await agent.call('dependency_graph', { file: 'main.ts' })).body;
  expect(unresolved).toMatchObject([{}, { reason: unresolved[0].reason }]);
});
