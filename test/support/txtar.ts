/** Tiny projects written as one text: a head, then files that each start at a `-- path --` line. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { IS_WINDOWS, has, makeLink, removeFolder } from './platform.js';

export interface ArchiveFile {
  path: string;
  /** How the file is saved: crlf, bom, utf16le, latin1 or symlink. */
  tags: string[];
  text: string;
}

const FILE_HEADER = /^-- (.+?)((?: \[(?:crlf|bom|utf16le|latin1|symlink)\])*) --$/;

export function parseArchive(archive: string) {
  const head: string[] = [];
  const files: ArchiveFile[] = [];
  for (const line of archive.replace(/\r?\n$/, '').split(/\r?\n/)) {
    const header = FILE_HEADER.exec(line);
    if (header) files.push({ path: header[1], tags: header[2].match(/\w+/g) ?? [], text: '' });
    else if (files.length > 0) files.at(-1)!.text += `${line}\n`;
    else head.push(line);
  }
  return { head, files };
}

function bytesOf({ text, tags }: ArchiveFile) {
  const saved = tags.includes('crlf') ? text.replaceAll('\n', '\r\n') : text;
  if (tags.includes('utf16le')) return Buffer.from(`\uFEFF${saved}`, 'utf16le');
  if (tags.includes('latin1')) return Buffer.from(saved, 'latin1');
  return Buffer.from(tags.includes('bom') ? `\uFEFF${saved}` : saved);
}

/** A folder that is removed when the running test ends. */
export function temporaryFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'sextant-test-')));
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export function writeFiles(root: string, files: ArchiveFile[]) {
  const isLink = (file: ArchiveFile) => file.tags.includes('symlink');
  for (const file of [...files.filter((each) => !isLink(each)), ...files.filter(isLink)]) {
    const destination = join(root, file.path);
    mkdirSync(dirname(destination), { recursive: true });
    if (isLink(file)) makeLink(file.text.trim(), destination);
    else writeFileSync(destination, bytesOf(file));
  }
}

/** Runs git apart from the machine's own settings and from any repository that runs the tests in a hook. */
export function git(root: string, ...args: string[]) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const settings = ['user.name=Sextant tests', 'user.email=tests@example.invalid', 'core.excludesFile=/dev/null'];
  // Or else every commit starts a second process.
  settings.push('maintenance.auto=false');
  if (IS_WINDOWS) settings.push('core.longpaths=true', `core.symlinks=${has('symbolic links')}`);
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: root,
    env: { ...env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

/** What `git init` made, without its sample hooks. A folder has no bytes. */
let emptyRepository: { path: string; bytes?: Buffer }[] | undefined;

/** Git runs once a process, since writing the same files takes a fifth of its time. */
function initialise(root: string) {
  const folder = join(root, '.git');
  if (emptyRepository) {
    for (const { path, bytes } of emptyRepository) {
      if (bytes) writeFileSync(join(folder, path), bytes);
      else mkdirSync(join(folder, path), { recursive: true });
    }
    return;
  }
  git(root, 'init', '-q', '-b', 'main');
  emptyRepository = ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()]
    .filter((path) => !path.endsWith('.sample'))
    .map((path) => ({
      path,
      bytes: statSync(join(folder, path)).isFile() ? readFileSync(join(folder, path)) : undefined,
    }));
}

/** Unpacks an archive into a temporary folder, as a git repository with every file staged unless told otherwise. */
export function unpack(archive: string, { useGit = true } = {}) {
  const root = temporaryFolder();
  writeFiles(root, parseArchive(archive).files);
  if (useGit) {
    initialise(root);
    git(root, 'add', '-A');
  }
  return root;
}
