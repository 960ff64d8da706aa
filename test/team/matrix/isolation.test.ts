import { expect, test } from 'vitest';
import { committed } from '../../hooks/support.js';
import { SHOP } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { WRITING_TOOLS } from './needs.js';
import { sampleFor, SERVED } from './samples.js';
import { inBatches } from './traffic.js';
import { worldOn } from './world.js';

onEachStore((newStore) => {
  test("no answer, count, suggestion or error differs by another tenant's being there, or by a repository that is hidden", async () => {
    const { server, org, founder, addRival } = await worldOn(await newStore());
    const { agent, id } = await server.user('reader', org, 'member');
    const answers = async (repos = [undefined, 'shop-canary', 'shop-canar']) => {
      const all: Record<string, string> = {};
      for (const tool of SERVED.filter(({ name }) => !WRITING_TOOLS.includes(name)))
        await inBatches(repos, async (repo) => {
          all[`${tool.name} ${repo}`] = (await agent.call(tool.name, { ...sampleFor(tool), repo })).text;
        });
      return all;
    };
    // Some answers gain what an earlier one has started, such as history and permanent ids.
    await answers([undefined]);
    const alone = await answers();
    await addRival();
    const hidden = await server.folder(org, 'shop-canary', committed(SHOP).root, founder);
    await server.grant(hidden, id, 'NONE');
    await server.sync(hidden);
    expect(await answers()).toEqual(alone);
  }, 300_000);
});
