/** Reads a unified diff out of what people paste: mails, Markdown, a terminal's colours. */
import { stripVTControlCharacters } from 'node:util';
import { parsePatch, type StructuredPatch } from 'diff';
import { InputError } from '../../../workspace/input-error.js';

export interface Hunk {
  /** Each side's first line, from 1, and its lines with their context. */
  readonly before: { readonly start: number; readonly lines: readonly string[] };
  readonly after: { readonly start: number; readonly lines: readonly string[] };
}

/** One file's part of a diff. */
export interface Patch {
  /** Undefined for a file that it creates. */
  readonly from: string | undefined;
  /** Undefined for a file that it deletes. */
  readonly to: string | undefined;
  /** In an `edit`, two names that differ mean one file, as in `diff a.orig a`. */
  readonly action: 'edit' | 'rename' | 'copy';
  /** Binary, a link or a submodule. */
  readonly isOpaque: boolean;
  readonly hunks: readonly Hunk[];
}

const FILE_START = /^([ \t]*)(?:diff --git |Index: |--- .*\n[ \t]*\+\+\+ )/m;
const MAIL_PREAMBLE = /^From [0-9a-f]{40,64} [^]*?(?=^diff --git |^--- .*\n\+\+\+ |(?![^]))/gm;
const PLAIN_BINARY = /^Binary files (.+) and (.+) differ$/;
// `diff -N` dates the missing side of a file at the epoch.
const EPOCH = /^19(?:70-01-01|69-12-31) /;
// Pasting trims the blank context lines at the end.
const TRIMMED_CONTEXT = '\n\n\n\n';

/** Keeps every line in its place, so that an error's line number is the user's. */
function cleaned(diff: string): string {
  let text = (diff.includes('\n') ? diff : diff.replaceAll('\r', '\n'))
    .replace(/^\uFEFF/, '')
    .replace(/\r+(?=\n|$)/g, '');
  if (!FILE_START.test(text)) text = stripVTControlCharacters(text).replaceAll('\r', '');
  // A file's own lines may hold such codes, but only after their mark.
  text = text.replace(/^\p{Cc}\[.*/gmu, (line) => (line[0] === '\t' ? line : stripVTControlCharacters(line)));
  text = text.replace(MAIL_PREAMBLE, (preamble) => preamble.replace(/[^\n]+/g, ''));
  const indentation = FILE_START.exec(text)?.[1] ?? '';
  if (indentation !== '') text = text.replace(new RegExp(`^[ \\t]{1,${indentation.length}}`, 'gm'), '');
  // A line of spaces after the last hunk would be read as one more line of it.
  const end = text.trimEnd().length;
  text = text.slice(0, end) + text.slice(end).replace(/\n[ \t]+/g, '\n');
  return text
    .replace(/^(?:```|~~~).*/gm, '')
    .replace(/^--$(?=\n\d+\.\d+)/gm, '-- ')
    .replace(/^(?:GIT binary patch|index \S+ 1[26]0000)$/gm, 'Binary files differ');
}

function hunkOf({ oldStart, newStart, lines }: StructuredPatch['hunks'][number]): Hunk {
  const sideOf = (mark: string): string[] =>
    lines
      .filter((line) => line === '' || line[0] === ' ' || line[0] === mark)
      .map((line) => line.slice(1).replace(/^\uFEFF/, ''));
  return { before: { start: oldStart, lines: sideOf('-') }, after: { start: newStart, lines: sideOf('+') } };
}

function nameOf(name: string | undefined, date: string | undefined): string | undefined {
  // Tabs that became spaces leave the date in the name.
  const [, bare = name, spaced = ''] = /^(.*?) +(\d{4}-\d\d-\d\d \d\d:.*)$/.exec(name ?? '') ?? [];
  return bare === '/dev/null' || EPOCH.test(date || spaced) ? undefined : bare;
}

function patchOf(parsed: StructuredPatch, unprefixed: ReadonlySet<string>): Patch | [] {
  const { oldFileName, newFileName, isGit, hunks } = parsed;
  if (oldFileName === undefined && hunks.length > 0)
    throw new InputError('bad_diff', 'A hunk of the diff names no file; keep the "---" and "+++" lines above it.');
  if (hunks.some(({ oldStart }) => Number.isNaN(oldStart)))
    throw new InputError(
      'bad_diff',
      `A hunk for ${newFileName} has no line numbers; it must start like "@@ -1,3 +1,4 @@".`,
    );
  if (oldFileName === undefined) return [];
  const { isCreate, isDelete, isRename, isCopy, isBinary, newMode } = parsed;
  const needsNoHunk = isGit && [isCreate, isDelete, isRename, isCopy, isBinary, newMode].some(Boolean);
  if (!needsNoHunk && hunks.length === 0) throw new InputError('bad_diff', `The diff has no hunk for ${newFileName}.`);
  const names = [
    parsed.isCreate ? undefined : nameOf(oldFileName, parsed.oldHeader),
    parsed.isDelete ? undefined : nameOf(newFileName, parsed.newHeader),
  ];
  const given = names.filter((name) => name !== undefined);
  const hasPrefixes =
    isGit === true &&
    given.every((name) => /^[abciow12]\//.test(name) && !unprefixed.has(name)) &&
    given[0]?.[0] !== given[1]?.[0];
  const [from, to] = names.map((name) => (name && isGit ? `./${hasPrefixes ? name.slice(2) : name}` : name));
  const isOpaque = parsed.isBinary === true || /^1[26]0000$/.test(parsed.newMode ?? parsed.oldMode ?? '');
  const action = parsed.isRename ? 'rename' : parsed.isCopy ? 'copy' : 'edit';
  return { from, to, action, isOpaque, hunks: isOpaque ? [] : hunks.map(hunkOf) };
}

/** A name that starts with `./` is known to have no prefix. Any other may have one. */
export function parseDiff(diff: string): Patch[] {
  if (diff.trim() === '') return [];
  const unprefixed = new Set<string>();
  const text = cleaned(diff).replace(/^diff --git ("?)(.+)\1 \1\2\1$/gm, (_, quote: string, name: string) => {
    unprefixed.add(name);
    return `diff --git ${quote}a/${name}${quote} ${quote}b/${name}${quote}`;
  });
  if (/^diff --(?:cc|combined) /m.test(text))
    throw new InputError('bad_diff', 'This is the combined diff of a merge; give the diff against one parent.');
  let parsed: StructuredPatch[];
  try {
    parsed = parsePatch(text + TRIMMED_CONTEXT);
  } catch (error) {
    const cause = (error as Error).message.slice(0, 200);
    throw new InputError(
      'bad_diff',
      `The diff is malformed or cut short (${cause}); give it whole, as git printed it.`,
    );
  }
  const patches = parsed.flatMap((each) => patchOf(each, unprefixed));
  if (!parsed.some(({ isGit }) => isGit)) {
    for (const [, from, to] of text.split('\n').map((line) => PLAIN_BINARY.exec(line) ?? []))
      if (from !== undefined) patches.push({ from, to, action: 'edit', isOpaque: true, hunks: [] });
  }
  if (patches.length > 0) return patches;
  throw new InputError('bad_diff', 'This text holds no unified diff; give the output of `git diff` or `diff -u`.');
}
