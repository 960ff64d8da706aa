/** Changelogs and release notes tell what a name was at the time, so no change reaches them. */
import type { Documents } from '../documents/documents.js';
import type { Checklist, Item } from './model.js';

const PROSE = /\.(?:mdx?|markdown|rst|adoc|txt)$/i;
const CLEAR_NAME =
  /(?:^|\/)(?:\.changeset|change[-_]?logs?|release[-_ ]?notes?|news[-_]?fragments|whats[-_]?new)(?:[-_.](?:v?\d[^/]*|d|old|archive|[a-z]{2}(?:[-_][a-z]{2})?))?(?:\/|\.\w+$)/i;
// A manual's page can have one of these names too, so it takes capitals, the root or a version to count.
const VAGUE_NAMES = 'changes|history|news|releases?';
const VAGUE_NAME = new RegExp(`(?:^|/)(?:${VAGUE_NAMES})(?:\\.d)?(?:/|\\.\\w+$)`, 'i');
const BY_CONVENTION = [
  /(?:^|\/)(?:CHANGELOG|CHANGES|HISTORY|NEWS|RELEASES)(?:[-_.][^/]*)?$/,
  /^(?:changes|history|news|releases)\.\w+$/i,
  new RegExp(`(?:^|/)(?:${VAGUE_NAMES})(?:\\.d)?/(?:[^/]+/)?v?\\d+(?:\\.|/)`, 'i'),
];
// The fragments of reno, Ansible and changie.
const FRAGMENT = /(?:^|\/)(?:releasenotes\/notes|changelogs\/fragments|\.changes)\/.*\.(?:ya?ml|md)$/;
const CLEAR_HEADING = /^\W*(?:change ?log|release notes|(?:release|version) history)\W*$/i;
const VERSION_HEADING = /^\W*(?:v|version |release )?\d+\.\d+/i;

function isReleaseNote(documents: Documents, { path, line }: Item): boolean {
  if (FRAGMENT.test(path)) return true;
  if (!PROSE.test(path)) return false;
  if ([CLEAR_NAME, ...BY_CONVENTION].some((pattern) => pattern.test(path))) return true;
  const entries = documents.files.find((file) => file.path === path)?.entries ?? [];
  for (let entry = entries.findLast(({ startLine }) => startLine <= line); entry; entry = entry.parent)
    if (CLEAR_HEADING.test(entry.name) || (VAGUE_NAME.test(path) && VERSION_HEADING.test(entry.name))) return true;
  return false;
}

/** The list without their lines, and the files in which those stand. */
export function withoutReleaseNotes(documents: Documents, list: Checklist): { kept: Checklist; files: string[] } {
  const kept = { ...list };
  const files = new Set<string>();
  for (const group of ['docs', 'strings', 'templates'] as const) {
    const past = new Set(list[group]?.filter((item) => isReleaseNote(documents, item)));
    for (const { path } of past) files.add(path);
    kept[group] = list[group]?.filter((item) => !past.has(item)) ?? [];
  }
  return { kept, files: [...files].sort() };
}
