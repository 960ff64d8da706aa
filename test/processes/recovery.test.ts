/** Whatever happens to a process or to its cache, the next answer is right. */
import {
  chmodSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openRepository } from '../../src/app/index.js';
import { has, needs } from '../support/platform.js';
import { freeze } from '../support/programs.js';
import { OWN_BYTECODE, scratchEnv, sextant, start } from '../surfaces/built.js';
import { askCommand, connect, createProject, filesUnder, LONG, type Project } from './agent.js';

// A save must last long enough to be killed in. The other tests need only several pages.
const [MANY_FILES, FEW_FILES] = [30, 5];
// A process can finish a save between the sight of its journal and the signal.
const MAX_KILL_ATTEMPTS = 10;
const JOURNAL_PATIENCE_MS = 20_000;
// Root writes through any permission, unless it gives up that capability.
const WITHOUT_PRIVILEGE = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];

/** With enough other functions that a save writes many pages. */
function writeAll(project: Project, caller: string, count = MANY_FILES) {
  for (let file = 0; file < count; file++) {
    const filler = Array.from({ length: 40 }, (_, n) => `export function ${caller}_${file}_${n}() { ${caller}(); }\n`);
    project.write(`src/file${file}.ts`, caller, filler.join(''));
  }
}

async function indexed(count: number, env = scratchEnv()) {
  const project = createProject();
  writeAll(project, 'original', count);
  expect(await askCommand(project.root, env)).toEqual(project.expected());
  const databaseOf = (store: string) => filesUnder(env.SEXTANT_CACHE_DIR, store === 'facts' ? '.db' : '.log')[0];
  return { project, env, databaseOf };
}

async function expectRecovery(project: Project, env: Record<string, string>) {
  expect(await askCommand(project.root, env)).toEqual(project.expected());
  // The cache is in use again, and holds what a clean build gives.
  expect(JSON.parse(sextant(project.root, ['index', '--json'], { env }).stdout)).toMatchObject({ parsed: 0 });
  const exported = sextant(project.root, ['export', '--format', 'jsonl'], { env }).stdout;
  const clean = await openRepository({ root: project.root, cacheFolder: false });
  onTestFinished(() => clean.close());
  expect(exported).toBe([...(await clean.export())].map((record) => `${JSON.stringify(record)}\n`).join(''));
}

/** SQLite counts them in the first page, which a commit writes before the others. */
function commitsOf(database: string) {
  const [file, counter] = [openSync(database, 'r'), Buffer.alloc(4)];
  readSync(file, counter, { position: 24 });
  closeSync(file);
  return counter.readUInt32BE();
}

/** Spins, since a commit can be over within one turn of the event loop. */
function spinUntil(isDone: () => boolean) {
  const deadline = Date.now() + JOURNAL_PATIENCE_MS;
  while (!isDone() && Date.now() < deadline);
}

test.for(['its journal appears', 'it is being overwritten'])(
  'SIGKILL during a save of the facts, when %s',
  LONG,
  async (moment) => {
    const { project, env, databaseOf } = await indexed(MANY_FILES);
    const [database, journal] = [databaseOf('facts'), `${databaseOf('facts')}-journal`];
    for (let attempt = 0; attempt < MAX_KILL_ATTEMPTS && !existsSync(journal); attempt++) {
      writeAll(project, `attempt${attempt}`);
      const before = commitsOf(database);
      const { child, ended } = start(project.root, ['index'], env);
      spinUntil(() => (moment === 'its journal appears' && existsSync(journal)) || commitsOf(database) !== before);
      if (has('signals')) freeze(child.pid!);
      child.kill('SIGKILL');
      await ended;
    }
    // A commit ends by deleting its journal.
    expect(existsSync(journal)).toBe(true);
    await expectRecovery(project, env);
  },
);

test("SIGKILL while a worktree's index is being written anew", LONG, async () => {
  const { project, env, databaseOf } = await indexed(MANY_FILES);
  const folder = dirname(databaseOf('worktree'));
  const hasDraft = () => readdirSync(folder).some((name) => name.endsWith('.draft'));
  for (let attempt = 0; attempt < 10 * MAX_KILL_ATTEMPTS && !hasDraft(); attempt++) {
    writeAll(project, `attempt${attempt}`);
    const file = databaseOf('worktree');
    const before = statSync(file);
    const { child, ended } = start(project.root, ['index'], env);
    spinUntil(() => hasDraft() || statSync(file).ino !== before.ino);
    child.kill('SIGKILL');
    await ended;
  }
  expect(hasDraft()).toBe(true);
  await expectRecovery(project, env);
});

test.for([
  ['to nothing', () => 0],
  ['to half its pages', (size: number) => Math.floor(size / 8192) * 4096],
  ['by a few bytes', (size: number) => size - 100],
] as const)('an index that was truncated %s is rebuilt', LONG, async ([, sizeOf]) => {
  const { project, env, databaseOf } = await indexed(FEW_FILES);
  for (const file of [databaseOf('facts'), databaseOf('worktree')]) truncateSync(file, sizeOf(statSync(file).size));
  project.write('src/file0.ts', 'edited');
  await expectRecovery(project, env);
});

test('an index that is truncated under a running server costs no answer', LONG, async () => {
  const { project, env, databaseOf } = await indexed(FEW_FILES);
  const server = await connect(project.root, env);
  expect(await server.callers()).toEqual(project.expected());
  for (const store of ['facts', 'worktree']) truncateSync(databaseOf(store), 5000);
  // Every file is linked again, which needs the facts that were stored.
  writeFileSync(join(project.root, 'lib.ts'), 'export const target = () => 1;\n');
  project.write('src/file0.ts', 'edited');
  expect(await server.callers()).toEqual(project.expected());
  await server.close();
  await expectRecovery(project, env);
});

test.for(['empty', 'filled'])('a read-only cache that is %s costs no answer, and is reported', LONG, async (state) => {
  needs('permission bits');
  const { project, env: filled } = await indexed(FEW_FILES, scratchEnv(OWN_BYTECODE));
  const env = state === 'filled' ? filled : scratchEnv(OWN_BYTECODE);
  const cache = env.SEXTANT_CACHE_DIR;
  const setMode = (mode: number) => [cache, ...filesUnder(cache, '')].forEach((path) => chmodSync(path, mode));
  setMode(0o500);
  onTestFinished(() => setMode(0o700));
  const contents = () =>
    ['.db', '.log'].flatMap((suffix) => filesUnder(cache, suffix)).map((file) => readFileSync(file, 'latin1'));
  const before = contents();

  for (const caller of ['first', 'second']) {
    const server = await connect(project.root, env, WITHOUT_PRIVILEGE);
    expect(await server.callers()).toEqual(project.expected());
    project.write('src/file0.ts', caller);
    expect(await server.callers()).toEqual(project.expected());
    // A filled cache shows that it is read-only at the first save.
    const status = async () => JSON.stringify(await server.call('repo_status'));
    await expect.poll(status, { timeout: 30_000, interval: 250 }).toContain('SEXTANT_CACHE_DIR');
    await server.close();
  }
  expect(contents()).toEqual(before);
  setMode(0o700);
  await expectRecovery(project, env);
});
