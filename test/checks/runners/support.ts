import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckResult } from '../../../src/toolchain/checks/checker.js';
import { rewritersFor, runnersFor } from '../../../src/toolchain/checks/runners/index.js';
import { parseArchive, temporaryFolder, writeFiles, type ArchiveFile } from '../../support/txtar.js';

export function linesOf({ findings, gaps = [] }: CheckResult) {
  return [
    ...findings.map(({ path, line, column, severity, rule, message, isSecret }) => {
      const place = `${path}:${line}${column ? `:${column}` : ''}`;
      return `${place} ${severity}${isSecret ? ' secret' : ''} [${rule ?? ''}] ${message.replaceAll('\n', ' / ')}`;
    }),
    ...gaps.map(({ paths, state, reason }) => `${state} ${paths?.join(', ')}: ${reason}`),
  ].sort();
}

export function projectOf(archive: string | ArchiveFile[], custom: Parameters<typeof runnersFor>[1] = {}) {
  const files = typeof archive === 'string' ? parseArchive(archive).files : archive;
  const root = temporaryFolder();
  writeFiles(root, files);
  const paths = files.map(({ path }) => path);
  const bytesOf = (path: string) => readFileSync(join(root, path));
  const textOf = (path: string) => files.find((file) => file.path === path)?.text;
  const workspace = { root, has: (path: string) => paths.includes(path), textOf };
  const checkers = runnersFor(workspace, custom);
  const rewriters = rewritersFor(workspace);
  const checker = (name: string) => checkers.find((each) => each.name === name)!;
  const rewriter = (name: string) => rewriters.find((each) => `${each.name}.${each.kind}` === name)!;
  const never = new AbortController().signal;
  return {
    root,
    paths,
    bytesOf,
    checkers,
    rewriters,
    checker,
    rewriter,
    async check(name: string, asked = paths.filter((path) => checker(name).covers(path)), signal = never) {
      return linesOf(await checker(name).check({ paths: asked, isWhole: false, textOf, overlaid: [], signal }));
    },
    async rewrite(name: string, path: string) {
      return Buffer.from(await rewriter(name).rewrite(path, bytesOf(path), never)).toString();
    },
  };
}
