/** All the work that runs a caller's regex or glob in JavaScript. Invariant: it runs on a thread that can be stopped. */
import { join } from 'node:path';
import { baseNameOf } from '../../workspace/paths.js';
import { regexOf } from './dialect.js';
import { compileFileGlob } from './file-glob.js';
import type { FileMatches, Reach, Scan, TextQuery } from './model.js';
import { readLines } from './text-file.js';
import { walk, type Walk } from './walk.js';

export interface ListQuery {
  readonly reach: Reach;
  readonly glob: string;
  readonly includesFolders: boolean;
  readonly includesHidden: boolean;
}

/** One shared number, which says what a stuck thread is stuck on: the count of matches tried, or 0 between them. */
export type Pulse = Int32Array;

let beats = 0;

function watched<Result>(pulse: Pulse, match: (text: string) => Result): (text: string) => Result {
  return (text) => {
    pulse[0] = beats = (beats % 0x3fffffff) + 1;
    const result = match(text);
    pulse[0] = 0;
    return result;
  };
}

function list({ reach, glob, includesFolders, includesHidden }: ListQuery, pulse: Pulse): Walk {
  const { matches, mayLieIn } = compileFileGlob(glob);
  const isMatch = watched(pulse, matches);
  const { entries, unread } = walk(
    reach,
    ({ path, isFolder }) =>
      (includesHidden || !baseNameOf(path).startsWith('.')) && (isFolder ? mayLieIn(path) : isMatch(path)),
  );
  return { entries: entries.filter(({ path, isFolder }) => !isFolder || (includesFolders && isMatch(path))), unread };
}

function select({ glob, paths }: { readonly glob: string; readonly paths: readonly string[] }, pulse: Pulse): string[] {
  return paths.filter(watched(pulse, compileFileGlob(glob).matches));
}

/** Gives where a line first matches, or -1. V8 also tries assertions between the two halves of one character. */
function finderOf({ source, flags }: RegExp): (line: string) => number {
  const regex = new RegExp(source, `${flags}g`);
  return (line) => {
    for (let from = 0; ;) {
      regex.lastIndex = from;
      const start = regex.exec(line)?.index ?? -1;
      if (start < 1 || (line.codePointAt(start - 1) ?? 0) <= 0xffff) return start;
      from = start + 1;
    }
  };
}

/** Searches `paths`, or else all that the query reaches. */
function scan(query: TextQuery & { readonly paths?: readonly string[] }, pulse: Pulse): Scan {
  const { reach, glob = '**', located } = query;
  const regex = regexOf(query.pattern);
  if (!(regex instanceof RegExp)) throw regex;
  const startIn = watched(pulse, finderOf(regex));
  const walked = query.paths ? undefined : list({ reach, glob, includesFolders: false, includesHidden: true }, pulse);
  const unread = [...(walked?.unread ?? [])];
  const files: FileMatches[] = [];
  for (const path of query.paths ?? walked?.entries.map((entry) => entry.path) ?? []) {
    const text = readLines(join(reach.folder, path));
    if (typeof text === 'string') {
      if (text !== 'binary') unread.push(path);
      continue;
    }
    const found = { path, count: 0, lines: [] as number[], starts: [] as number[] };
    text.forEach((line, position) => {
      const start = startIn(line);
      if (start < 0 || found.count++ >= located) return;
      found.lines.push(position + 1);
      found.starts.push(Buffer.byteLength(line.slice(0, start)));
    });
    if (found.count > 0) files.push(found);
  }
  return { files, unread };
}

export const JOBS = { list, select, scan };
export type Jobs = typeof JOBS;

export interface JobRequest {
  readonly name: keyof Jobs;
  readonly input: never;
}
