/** The first answer after a change reflects it. Nothing here waits between the two. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { IS_LINUX, IS_WINDOWS } from '../support/platform.js';
import { freeze, shell } from '../support/programs.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { connect, createProject, LONG, sourceOf, type Project } from './agent.js';

// A file that is first seen with a stamp under two seconds old is read again anyway, hiding a missed change.
const STAMPS_SETTLE_MS = 2200;

/** Of one length, so that a file keeps its size. */
const nameOf = (number: number) => `caller${String(number).padStart(6, '0')}`;

/** Node's own `utimes` drops the nanoseconds. Windows has no `touch` but the one that Git brings. */
function copyStamp(from: string, to: string) {
  execFileSync(IS_WINDOWS ? join(shell(), '../../usr/bin/touch.exe') : 'touch', ['-r', from, to]);
}

function writeKeepingStamp(project: Project, path: string, caller: string) {
  const [file, reference] = [join(project.root, path), join(temporaryFolder(), 'stamp')];
  const stampOf = () => {
    const { size, mtimeNs } = statSync(file, { bigint: true });
    return { size, mtimeNs };
  };
  const before = stampOf();
  copyStamp(file, reference);
  project.write(path, caller);
  copyStamp(reference, file);
  expect(stampOf()).toEqual(before);
}

const CHANGES: Record<string, (project: Project, path: string, caller: string) => void> = {
  'plain write': (project, path, caller) => project.write(path, caller),
  'same size and time': writeKeepingStamp,
  'save by renaming': ({ root, callers }, path, caller) => {
    writeFileSync(join(root, `${path}.tmp`), sourceOf(path, caller));
    renameSync(join(root, `${path}.tmp`), join(root, path));
    callers.set(path, caller);
  },
  'new file': (project, _, caller) => project.write(`src/${caller}.ts`, caller),
  'new file in new folders': (project, _, caller) => project.write(`${caller}/inner/file.ts`, caller),
  deletion: ({ root, callers }, path) => {
    rmSync(join(root, path));
    callers.delete(path);
  },
};

async function served(paths: string[], { useGit = true, isSettled = false } = {}) {
  const project = createProject({ useGit });
  for (const path of paths) project.write(path, nameOf(0));
  if (useGit) git(project.root, 'add', '-A');
  if (isSettled) await sleep(STAMPS_SETTLE_MS);
  const server = await connect(project.root);
  const expectFresh = async (after?: string) =>
    expect({ after, callers: await server.callers() }).toEqual({ after, callers: project.expected() });
  await expectFresh('the start');
  return { project, server, expectFresh };
}

describe.each([
  ['in a git worktree', true],
  ['in a plain folder', false],
])('%s', (_, useGit) => {
  test('200 rounds of a change and a question give no stale answer', LONG, async () => {
    const paths = Array.from({ length: 30 }, (_, n) => `${['', 'src/', 'src/deep/'][n % 3]}file${n}.ts`);
    const { project, expectFresh } = await served(paths, { useGit, isSettled: true });
    const step = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.nat());
    for (const [round, [change, pick]] of fc.sample(fc.noBias(step), { seed: 1, numRuns: 200 }).entries()) {
      const path = [...project.callers.keys()][pick % project.callers.size];
      CHANGES[change](project, path, nameOf(round + 1));
      await expectFresh(`round ${round}, ${change} at ${path}`);
    }
  });

  test('a replaced folder is read again, and so are later changes inside it', async () => {
    const { project, expectFresh } = await served(['pkg/a.ts', 'pkg/inner/b.ts'], { useGit });
    const [folder, outside] = [join(project.root, 'pkg'), temporaryFolder()];
    const replacements = {
      'removed and made again': () => rmSync(folder, { recursive: true }),
      'moved away and made again': () => renameSync(folder, join(outside, 'old')),
      'swapped for another': () => {
        mkdirSync(join(outside, 'new', 'inner'), { recursive: true });
        writeFileSync(join(outside, 'new', 'inner', 'c.ts'), sourceOf('pkg/inner/c.ts', 'arrived'));
        renameSync(folder, join(outside, 'older'));
        renameSync(join(outside, 'new'), folder);
        project.callers.set('pkg/inner/c.ts', 'arrived');
      },
    };
    for (const [round, [how, replace]] of Object.entries(replacements).entries()) {
      project.callers.clear();
      replace();
      project.write('pkg/inner/b.ts', nameOf(round + 1));
      await expectFresh(how);
      project.write('pkg/inner/b.ts', 'edited');
      await expectFresh(`${how}, then edited`);
      project.write('pkg/a.ts', 'added');
      await expectFresh(`${how}, then added to`);
    }
  });

  test('a file is seen in a folder that was empty', async () => {
    const project = createProject({ useGit });
    const emptyFolder = (path: string) => mkdirSync(join(project.root, path), { recursive: true });
    emptyFolder('from-the-start/inner');
    project.write('emptied/only.ts', 'first');
    const server = await connect(project.root);
    expect(await server.callers()).toEqual(project.expected());
    emptyFolder('made-later/inner');
    CHANGES.deletion(project, 'emptied/only.ts', '');
    expect(await server.callers()).toEqual([]);
    for (const folder of ['from-the-start/inner', 'made-later/inner', 'emptied']) {
      project.write(`${folder}/new.ts`, 'appeared');
      expect(await server.callers()).toEqual(project.expected());
    }
  });
});

test('a branch switch is followed, there and back', async () => {
  const { project, server, expectFresh } = await served(['both.ts', 'main-only/inner/a.ts']);
  git(project.root, 'commit', '-q', '-m', 'main');
  const onMain = project.expected();
  git(project.root, 'switch', '-q', '-c', 'other');
  project.write('both.ts', nameOf(1));
  project.write('other-only/inner/b.ts', nameOf(1));
  CHANGES.deletion(project, 'main-only/inner/a.ts', '');
  git(project.root, 'add', '-A');
  git(project.root, 'commit', '-q', '-m', 'other');
  for (const branch of ['main', 'other', 'main', 'other']) {
    git(project.root, 'switch', '-q', branch);
    expect(await server.callers()).toEqual(branch === 'main' ? onMain : project.expected());
    expect(await server.call('repo_status')).toMatchObject({ git: { branch } });
  }
  project.write('other-only/inner/b.ts', nameOf(2));
  await expectFresh('an edit in a folder that the switch made');
});

test.for(['running', 'stopped'])('a burst of 20,000 writes loses none while the server is %s', LONG, async (state) => {
  const noisy = Array.from({ length: 50 }, (_, n) => `noisy/file${n}.ts`);
  const { project, server, expectFresh } = await served([...noisy, 'quiet/edited.ts', 'quiet/deleted.ts'], {
    isSettled: true,
  });
  const queueLength = IS_LINUX ? Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8')) : 0;
  if (state === 'stopped') freeze(server.pid);
  try {
    for (let n = 0; n < Math.max(20_000, queueLength + 1); n++) {
      // The kernel merges equal events in a row, so the files take turns. Truncating would wait for the disk each time.
      const path = noisy[n % noisy.length];
      writeFileSync(join(project.root, path), sourceOf(path, nameOf(n)), { flag: 'r+' });
      project.callers.set(path, nameOf(n));
    }
    // The queue of a stopped server is full by now, so no event tells of these.
    writeKeepingStamp(project, 'quiet/edited.ts', nameOf(1));
    project.write('late/added.ts', nameOf(1));
    CHANGES.deletion(project, 'quiet/deleted.ts', '');
  } finally {
    if (state === 'stopped') process.kill(server.pid, 'SIGCONT');
  }
  await expectFresh('the burst');
  project.write('late/added.ts', nameOf(2));
  await expectFresh('an edit in a folder made during the burst');
});
