import { chmodSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { churnOf } from '../../src/analysis/history/churn.js';
import { historySoFar, type History } from '../../src/analysis/history/history.js';
import { MAX_COMMITS } from '../../src/analysis/history/model.js';
import { historyNotices } from '../../src/toolkit/history-notices.js';
import { allowedName, needs } from '../support/platform.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { cloneOf, freshHistory, importCommits, projectAt, repository } from './repository.js';

const summaryOf = ({ commits }: History) => commits.map(({ subject, paths }) => `${subject}: ${paths.join(' ')}`);
const LONG = Array.from({ length: 20 }, (_, line) => `line ${line} of a file that is long enough\n`).join('');

describe('commits', () => {
  test('have a date, an author, a message without trailers, and paths', async () => {
    const { root, commit } = repository();
    commit('First', ['a.ts']);
    commit('Nothing');
    commit(
      'Second\n\nWhy: a reason.\r\n\nSigned-off-by: B <b@example.invalid>\nChange-Id: I1',
      ['a.ts', 'b/c.md'],
      'Author B',
    );
    const history = await freshHistory(root);
    expect(history).toMatchObject({ state: 'complete', isShallow: false, isCapped: false });
    expect(history.commits).toMatchObject([
      { time: Date.UTC(2020, 0, 4), author: 'Author B', subject: 'Second', body: 'Why: a reason.', isBulk: false },
      { subject: 'First', body: '', paths: ['a.ts'] },
    ]);
    expect(history.commits[0].paths).toEqual(['a.ts', 'b/c.md']);
    expect(historyNotices(history)).toEqual([]);
  });

  test('keep odd paths and messages apart from the format', async () => {
    const { root, commit } = repository();
    const paths = [
      ' lead',
      '*.ts',
      '--output=x',
      ':(top)x',
      'M',
      'R100',
      'a'.repeat(40),
      'new\nline',
      'é "q"\t.ts',
    ].map(allowedName);
    commit('', ['plain']);
    commit(`Red \u001B[31m\nwrapped\n\nM\n${'\u{1F600}'.repeat(900)}`, paths);
    const { commits } = await freshHistory(root);
    expect(commits.map(({ subject }) => subject)).toEqual(['Red  [31m wrapped', '']);
    expect(commits[0].paths).toEqual(paths.toSorted());
    expect(commits[0].body).toBe(`M\n${'\u{1F600}'.repeat(499)}`);
  });

  test('use the names that .mailmap gives now', async () => {
    const { root, commit, write } = repository();
    commit('One', ['a'], 'Author B');
    const { read } = projectAt(root);
    expect((await read()).commits[0].author).toBe('Author B');
    write('.mailmap', 'Author C <B@example.invalid>\r\n');
    expect((await read()).commits[0].author).toBe('Author C');
  });

  test('that change many files are bulk, and are no churn', async () => {
    const { root, commit } = repository();
    commit(
      'Import',
      Array.from({ length: 51 }, (_, at) => `f${at}`),
    );
    commit('Fix a crash', ['f0']);
    commit('Fix a typo', ['f0']);
    const history = await freshHistory(root);
    expect(history.commits.map(({ isBulk }) => isBulk)).toEqual([false, false, true]);
    expect([...churnOf(history)]).toEqual([['f0', { commits: 2, fixes: 1, authors: 1, last: Date.UTC(2020, 0, 4) }]]);
  });
});

describe('renames', () => {
  test('are followed through edits, and a name that is used again is another file', async () => {
    const repo = repository();
    repo.write('a', LONG);
    repo.commit('Add');
    repo.git('mv', 'a', 'b');
    repo.commit('Move and edit', ['b']);
    repo.commit('Reuse', ['a']);
    repo.git('mv', 'b', 'c');
    repo.commit('Move');
    expect(summaryOf(await freshHistory(repo.root))).toEqual(['Move: c', 'Reuse: a', 'Move and edit: c', 'Add: c']);
  });

  test('reach a branch that went on using the old name, and other branches are not read', async () => {
    const repo = repository();
    repo.commit('Add', ['a']);
    repo.git('branch', 'side');
    repo.git('mv', 'a', 'b');
    repo.commit('Move');
    repo.git('checkout', '-q', 'side');
    repo.commit('Edit', ['a']);
    repo.git('checkout', '-q', 'main');
    const { read } = projectAt(repo.root);
    expect(summaryOf(await read())).toEqual(['Move: b', 'Add: b']);
    repo.dated(['merge', '-q', 'side', '-m', 'Merge']);
    expect(summaryOf(await read())).toEqual(['Edit: b', 'Move: b', 'Add: b']);
    expect((await read()).head!.time).toBe(Date.UTC(2020, 0, 5));
  });
});

describe('checkouts', () => {
  test('without git or a commit have no history, until there is one', async () => {
    const root = temporaryFolder();
    const { project, read } = projectAt(root);
    expect((await historySoFar(project)).state).toBe('none');
    git(root, 'init', '-q');
    expect((await historySoFar(project)).state).toBe('none');
    repository(root).commit('One', ['a']);
    expect(summaryOf(await read())).toEqual(['One: a']);
    git(root, 'pack-refs', '--all');
    git(root, 'checkout', '-q', '--orphan', 'other');
    expect((await read()).state).toBe('none');
  });

  test('below the top see their own files only', async () => {
    const repo = repository();
    repo.commit('Both', ['a[p]p/x', 'a[p]p2/y', 'app/y', 'z']);
    repo.commit('Outside', ['z']);
    repo.git('mv', 'z', 'a[p]p/z');
    repo.commit('Move in');
    expect(summaryOf(await freshHistory(join(repo.root, 'a[p]p')))).toEqual(['Move in: z', 'Both: x']);
  });

  test('that are linked worktrees follow their own HEAD', async () => {
    const repo = repository();
    repo.commit('One', ['a']);
    const linked = join(temporaryFolder(), 'linked');
    repo.git('worktree', 'add', '-q', linked);
    const { read } = projectAt(linked);
    await read();
    repo.commit('Main', ['a']);
    repository(linked).commit('Linked', ['b']);
    expect(summaryOf(await read())).toEqual(['Linked: b', 'One: a']);
  });

  test('that are shallow leave out the boundary, and notice being deepened', async () => {
    const { root, commit } = repository();
    for (const name of ['a', 'b', 'c', 'd']) commit(name, [name]);
    const clone = cloneOf(root, '--depth=2');
    const { read, asked } = projectAt(clone);
    expect(summaryOf(await read())).toEqual(['d: d']);
    git(clone, 'fetch', '-q', '--deepen=1');
    const deeper = await read();
    expect(summaryOf(deeper)).toEqual(['d: d', 'c: c']);
    expect(historyNotices(deeper)[0].note).toContain('shallow clone');
    git(clone, 'fetch', '-q', '--unshallow');
    expect(await read()).toEqual(await freshHistory(root));
    expect(asked).toEqual([1, 1, 2]);
  });

  test('that are partial follow exact renames, and fetch nothing', async () => {
    const repo = repository();
    repo.write('a', LONG);
    repo.commit('Add');
    repo.git('mv', 'a', 'b');
    repo.commit('Move and edit', ['b']);
    repo.git('mv', 'b', 'c');
    repo.commit('Move');
    const clone = cloneOf(repo.root, '--filter=blob:none');
    const objects = git(clone, 'count-objects', '-v');
    expect(summaryOf(await freshHistory(clone))).toEqual(['Move: c', 'Move and edit: a c', 'Add: a']);
    expect(git(clone, 'count-objects', '-v')).toBe(objects);
    const treeless = await freshHistory(cloneOf(repo.root, '--filter=tree:0'));
    expect(historyNotices(treeless)).toMatchObject([{ state: 'unavailable' }]);
  });

  test('that lack the contents of an old file follow exact renames until it is back', async () => {
    const repo = repository();
    repo.write('a', LONG);
    repo.commit('Add');
    const blob = repo.git('rev-parse', 'HEAD:a').trim();
    repo.git('mv', 'a', 'b');
    repo.commit('Move and edit', ['b']);
    const orphan = cloneOf(repo.root, '--filter=blob:none');
    git(orphan, 'remote', 'remove', 'origin');
    expect(summaryOf(await freshHistory(orphan))).toEqual(['Move and edit: a b', 'Add: a']);

    rmSync(join(repo.root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
    const { read, asked } = projectAt(repo.root);
    expect(historyNotices(await read())).toEqual([{ note: expect.stringContaining(blob) }]);
    repo.commit('Edit', ['b']);
    expect(summaryOf(await read())).toEqual(['Edit: b', 'Move and edit: a b', 'Add: a']);
    expect(asked).toEqual([2, 1]);
    repo.write('copy', LONG);
    repo.commit('Restore');
    const whole = await read();
    expect([summaryOf(whole).at(-1), historyNotices(whole)]).toEqual(['Add: b', []]);
  });

  test('that are damaged fail with the words of git', async () => {
    const { root, commit } = repository();
    commit('One', ['a']);
    const id = git(root, 'rev-parse', 'HEAD').trim();
    rmSync(join(root, '.git/objects', id.slice(0, 2), id.slice(2)));
    expect(await historySoFar(projectAt(root).project, 20_000)).toMatchObject({
      state: 'failed',
      problem: `bad object ${id}`,
    });
  });

  test('that are long are capped, and stay so as they grow', async () => {
    const { root, commit } = repository();
    importCommits(root, MAX_COMMITS);
    const { read, asked } = projectAt(root);
    expect((await read()).isCapped).toBe(false);
    commit('Latest', ['a.txt']);
    const history = await read();
    expect([history.isCapped, history.commits.length, history.commits[0].subject]).toEqual([
      true,
      MAX_COMMITS,
      'Latest',
    ]);
    expect(asked).toEqual([MAX_COMMITS, 1]);
  }, 60_000);
});

describe('keeping up', () => {
  test('asks only about commits not seen before', async () => {
    const repo = repository();
    const { read, asked } = projectAt(repo.root);
    const steps = [
      () => ['a', 'b', 'c'].forEach((name) => repo.commit(name, [name])),
      () => repo.commit('d', ['a']),
      () => repo.dated(['commit', '-q', '--amend', '-m', 'e']),
      () => repo.git('checkout', '-q', '-b', 'side', 'HEAD~2'),
      () => repo.commit('f', ['f']),
      () => repo.dated(['rebase', '-q', 'main']),
      () => repo.git('reset', '-q', '--hard', 'HEAD~3'),
      () => repo.git('checkout', '-q', '--detach', 'main'),
    ];
    for (const step of steps) {
      step();
      expect(await read()).toEqual(await freshHistory(repo.root));
    }
    expect(asked).toEqual([3, 1, 1, 0, 1, 1, 0, 0]);
  }, 30_000);

  test('equals a fresh reading after any steps', async () => {
    const steps = fc.array(fc.constantFrom('edit', 'move', 'switch', 'merge'), { minLength: 12, size: 'xsmall' });
    const property = fc.asyncProperty(steps, async (chosen) => {
      const repo = repository();
      repo.commit('Start', ['f']);
      repo.git('branch', 'side');
      const { read } = projectAt(repo.root);
      let other = 'side';
      for (const [at, step] of chosen.entries()) {
        const [file] = repo.git('ls-files').split('\n');
        if (step === 'move') repo.git('mv', file, `f${at}`);
        if (step === 'edit' || step === 'move') repo.commit(`${step} ${at}`, step === 'edit' ? [file] : []);
        if (step === 'merge') repo.dated(['merge', '-q', '-s', 'ours', '-m', 'Merge', other]);
        if (step === 'switch') repo.git('checkout', '-q', other);
        if (step === 'switch') other = other === 'side' ? 'main' : 'side';
        expect(await read()).toEqual(await freshHistory(repo.root));
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 3 });
  }, 60_000);

  test('gives the same object until HEAD moves, and nothing stale after that', async () => {
    const repo = repository();
    repo.commit('One', ['a']);
    const { project, read } = projectAt(repo.root);
    expect(historyNotices(await historySoFar(project))).toMatchObject([{ state: 'indexing' }]);
    const history = await read();
    expect(await historySoFar(project)).toBe(history);
    repo.git('checkout', '-q', '-b', 'other');
    repo.git('pack-refs', '--all');
    expect(await read()).toBe(history);
    repo.commit('Two', ['a']);
    expect(await historySoFar(project)).toMatchObject({ state: 'reading', commits: [] });
    expect((await historySoFar(project, 20_000)).commits).toHaveLength(2);
  });

  test('a later process has it at once, and reads again if the file is damaged', async () => {
    const { root, commit } = repository();
    commit('Fix one', ['a']);
    const store = temporaryFolder();
    const first = projectAt(root, store);
    const history = await first.read();
    first.project.save();
    const loaded = await historySoFar(projectAt(root, store).project);
    expect(churnOf(loaded)).toEqual(churnOf(history));
    expect(loaded).toEqual(history);

    commit('Two', ['a']);
    const later = projectAt(root, store);
    expect(await later.read()).toEqual(await freshHistory(root));
    truncateSync(join(store, 'history'), 50);
    const damaged = projectAt(root, store);
    expect(await damaged.read()).toEqual(await freshHistory(root));
    expect([later.asked, damaged.asked]).toEqual([[1], [2]]);
  });

  test('closing the project ends git', async () => {
    needs('scripts that start without a shell');
    const { root, commit } = repository();
    commit('One', ['a']);
    const bin = temporaryFolder();
    const pids = join(bin, 'pids');
    writeFileSync(join(bin, 'git'), `#!/bin/sh\necho $$ >> ${pids}\nexec sleep 30\n`);
    chmodSync(join(bin, 'git'), 0o755);
    vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { read, closing } = projectAt(root);
    const reading = read();
    await vi.waitUntil(() => existsSync(pids) && readFileSync(pids, 'utf8') !== '', 10_000);
    closing.abort(new Error('closed'));
    await expect(reading).rejects.toThrow('closed');
    const [pid] = readFileSync(pids, 'utf8').split('\n');
    await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH'), 10_000);
  });
});
