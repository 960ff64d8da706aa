import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { askCommand, connect, createProject, LONG, sourceOf, StaleError } from './agent.js';

const AGENTS = 8;
// Commands save as they exit, and servers only when edits pause or they close. Each server is started twice.
const [SESSIONS, ROUNDS_A_SESSION] = [2, 6];

/** Every answer here quotes all the agents' files, and one that keeps changing meanwhile gives `stale`: ask again. */
async function untilAnswered(ask: () => Promise<string[]>) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof StaleError)) throw error;
    }
  }
}

test('8 processes edit and ask at once, on one repository and one cache', LONG, async () => {
  const [project, env] = [createProject(), scratchEnv()];
  const paths = Array.from({ length: AGENTS }, (_, agent) => `src/agent${agent}.ts`);
  const versions = paths.map(() => 0);
  for (const path of paths) project.write(path, 'version0');

  const editAndAsk = async (agent: number, ask: () => Promise<string[]>) => {
    // By renaming, since another agent may rightly see the empty file in the middle of a plain write.
    const [path, caller] = [paths[agent], `version${++versions[agent]}`];
    writeFileSync(join(project.root, `${path}.tmp`), sourceOf(path, caller));
    renameSync(join(project.root, `${path}.tmp`), join(project.root, path));
    project.callers.set(path, caller);

    const savedBefore = [...versions];
    const seen = (await untilAnswered(ask)).map((id) => id.split('#version'));
    expect(seen.map(([file]) => file)).toEqual(paths);
    expect(seen.filter(([, version], each) => Number(version) < savedBefore[each])).toEqual([]);
  };
  const work = async (agent: number) => {
    for (let session = 0; session < SESSIONS; session++) {
      const server = await connect(project.root, env);
      for (let round = 0; round < ROUNDS_A_SESSION; round++) await editAndAsk(agent, server.callers);
      await server.close();
      expect(server.stderr()).toBe('');
      await editAndAsk(agent, () => askCommand(project.root, env));
    }
  };
  const outcomes = await Promise.allSettled(paths.map((_, agent) => work(agent)));
  expect(outcomes.filter(({ status }) => status === 'rejected')).toEqual([]);

  expect(await askCommand(project.root, env)).toEqual(project.expected());
  const exported = (environment: typeof env) =>
    sextant(project.root, ['export', '--format', 'jsonl'], { env: environment });
  expect(exported(env)).toEqual({ ...exported(scratchEnv()), status: 0 });
});
