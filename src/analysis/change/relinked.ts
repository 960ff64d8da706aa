import type { Change } from './model.js';

/** The files whose edges may differ, by path. The two graphs share every other file. */
export function relinkedPaths({ before, after }: Pick<Change, 'before' | 'after'>): string[] {
  const apart = [
    ...after.files.all().filter((file) => before.files.get(file.info.path) !== file),
    ...before.files.all().filter(({ info }) => !after.files.get(info.path)),
  ];
  return apart.map(({ info }) => info.path).sort();
}
