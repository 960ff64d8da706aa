// Where a task's commit changed its files, in the lines of the pinned commit.
import { git } from './tasks.mjs';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

function hunksOf(clone, from, to, path) {
  const diff = git(clone, 'diff', '--unified=0', '--no-renames', from, to, '--', path);
  return [...diff.matchAll(HUNK)].map(([, oldStart, oldCount = 1, newStart, newCount = 1]) => ({
    old: spanOf(Number(oldStart), Number(oldCount)),
    new: spanOf(Number(newStart), Number(newCount)),
  }));
}

/** Line 3 lies from 2.5 to 3.5, and an insertion after it at 3.5. */
function spanOf(start, count) {
  return count === 0 ? { from: start + 0.5, to: start + 0.5 } : { from: start - 0.5, to: start + count - 0.5 };
}

/** A place that the hunks themselves wrote falls back to where they lie. */
function placeBefore(hunks, place) {
  const last = hunks.findLast((hunk) => hunk.new.from < place);
  if (!last) return place;
  return place < last.new.to ? (last.old.from + last.old.to) / 2 : place - last.new.to + last.old.to;
}

/** A place is a line, or a half between the two lines where something was inserted. */
export function placesChangedBy(clone, pinned, { id, files }) {
  return files.flatMap((path) => {
    const since = hunksOf(clone, pinned, `${id}^`, path);
    const places = hunksOf(clone, `${id}^`, id, path).flatMap(({ old: { from, to } }) =>
      from === to ? [from] : Array.from({ length: to - from }, (_, at) => from + 0.5 + at),
    );
    return places.map((place) => ({ path, place: placeBefore(since, place) }));
  });
}
