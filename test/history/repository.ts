/** Real repositories whose commits have chosen dates. */
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { wholeHistory } from '../../src/analysis/history/history.js';
import { Project } from '../../src/indexer/derived/project.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';

const START = Date.UTC(2020, 0, 1) / 1000;
const DAY = 86_400;

export function gitWith(root: string, variables: object, args: string[], input = '') {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', ...variables };
  return execFileSync('git', args, { cwd: root, env, input, encoding: 'utf8', stdio: 'pipe' });
}

/** Each commit is a day after the last, from 2 January 2020. */
export function repository(root = unpack('')) {
  let today = 0;
  const dated = (args: string[], author = 'Author A', input = '') => {
    const values = { NAME: author, EMAIL: `${author.at(-1)}@example.invalid`, DATE: `${START + ++today * DAY} +0000` };
    const variables = Object.entries(values).flatMap(([key, value]) =>
      ['AUTHOR', 'COMMITTER'].map((role) => [`GIT_${role}_${key}`, value]),
    );
    return gitWith(root, Object.fromEntries(variables), args, input);
  };
  const write = (path: string, text: string, save = writeFileSync) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    save(join(root, path), text);
  };
  return {
    root,
    dated,
    write,
    git: (...args: string[]) => git(root, ...args),
    skipDays: (days: number) => void (today += days),
    /** Adds a line to each of the paths, and commits them with all else that has changed. */
    commit: (message: string, paths: string[] = [], author?: string) => {
      for (const path of paths) write(path, `// ${JSON.stringify(path)} on day ${today}\n`, appendFileSync);
      git(root, 'add', '-A');
      dated(['commit', '-q', '--allow-empty', '--allow-empty-message', '-F', '-'], author, message);
    },
  };
}

/** A project without an index, which history does not need. */
export function projectAt(root: string, store?: string) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const project = new Project(root, undefined, store, closing.signal, {
    view: undefined!,
    variantOf: undefined!,
    saveSoon() {},
  });
  const asked: number[] = [];
  return {
    project,
    closing,
    /** How many commits git was asked about, for each reading. */
    asked,
    read: async () => {
      let total = 0;
      const history = await wholeHistory(project, (progress) => (total = progress.total));
      asked.push(total);
      return history;
    },
  };
}

export function freshHistory(root: string) {
  return projectAt(root).read();
}

export function cloneOf(root: string, ...options: string[]) {
  const clone = temporaryFolder();
  git(root, 'config', 'uploadpack.allowFilter', 'true');
  git(clone, 'clone', '-q', ...options, pathToFileURL(root).href, '.');
  return clone;
}

/** Commits that each change one file, made in one process. */
export function importCommits(root: string, count: number) {
  const stream = Array.from({ length: count }, (_, at) => {
    const file = `M 644 inline a.txt\ndata ${String(at).length}\n${at}\n`;
    return `commit refs/heads/main\ncommitter A <a@example.invalid> ${START - count + at} +0000\ndata 1\nm\n${file}`;
  });
  gitWith(root, {}, ['fast-import', '--quiet'], stream.join(''));
}
