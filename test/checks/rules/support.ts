import { structuralChecker } from '../../../src/analysis/checks/rules/index.js';

/** Checks `paths` in a project of `files`. A file without text stands for one that cannot be read. */
export async function check(
  files: Record<string, string | undefined>,
  paths = Object.keys(files),
  { overlay = {} as Record<string, string>, signal = new AbortController().signal } = {},
) {
  const checker = structuralChecker({
    root: '/project',
    has: (path) => path in files,
    textOf: (path) => files[path],
    paths: () => Object.keys(files),
  });
  const textOf = (path: string) => overlay[path] ?? files[path];
  const result = await checker.check({ paths, isWhole: false, textOf, overlaid: Object.keys(overlay), signal });
  const { findings, gaps = [] } = result;
  return { findings, gaps, places: findings.map(({ path, line, rule }) => `${path}:${line} ${rule}`) };
}
