/** Text search within what a caller may read, joined to the graph. Text is read only for the matches that are shown. */
import { basename, dirname, join } from 'node:path';
import type { CodeSymbol } from '../../graph/model.js';
import { enclosingSymbol } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { StaleSourceError } from '../../graph/source-lines.js';
import type { Project } from '../../indexer/derived/project.js';
import type { FileMatches, Reach, TextPattern } from '../../search/text/model.js';
import { runJob } from '../../search/text/run-job.js';
import { searchText } from '../../search/text/search-text.js';
import { formOf, readLines } from '../../search/text/text-file.js';
import { KeptSurveys, surveyForms, type Forms } from '../../search/text/unclean-files.js';
import { surroundingsOf } from '../../search/text/walk.js';
import { findReadable, repositoryAround, shownPathOf } from '../../toolkit/readable-paths.js';
import type { Notice } from '../../toolkit/report.js';
import type { FilesContext, RepositoryIndex } from '../../toolkit/tool.js';
import { clipped } from '../../toolkit/wording.js';
import { pathWithin } from '../../workspace/paths.js';
import { PROBLEMS, unreadableFile, unreadNotices } from './file-wording.js';

export interface TextQuestion {
  readonly pattern: TextPattern;
  readonly path: string;
  readonly glob: string | undefined;
  readonly isRecursive: boolean;
  readonly includesIgnored: boolean;
  /** The matches that may be shown: `limit` of them from `offset`. */
  readonly offset: number;
  readonly limit: number;
}

export interface Match {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly text: string;
  readonly symbol: CodeSymbol | undefined;
  /** The whole file. */
  readonly lines: readonly string[];
  /** The lines of the file's matches before and after this one. */
  readonly previous: number | undefined;
  readonly next: number | undefined;
}

export interface Matches {
  readonly total: number;
  readonly fileCount: number;
  /** Whether nothing was searched, since the glob selects no file. */
  readonly selectsNoFile: () => Promise<boolean>;
  readonly fallbackReason: string | undefined;
  readonly notices: readonly Notice[];
  /** For a position that the question said may be shown. */
  readonly at: (position: number) => Match;
}

interface Source {
  readonly file: string;
  readonly lines: readonly string[];
  /** What stands for a line that cannot be shown. */
  readonly placeholder: string;
  readonly symbolAt: (line: number) => CodeSymbol | undefined;
}

type Opened = Awaited<ReturnType<FilesContext['indexOf']>>;

const MAX_REASON_LENGTH = 200;

const surveysOf = (project: Project): KeptSurveys => new KeptSurveys(project.root);

function reachOf({ path, isRecursive, includesIgnored }: TextQuestion, { area }: FilesContext): Reach {
  const { real, isFolder } = findReadable(area, path);
  if (isFolder) return { folder: real, isRecursive, includesIgnored };
  if (formOf(real) === 'binary') throw unreadableFile(path, 'binary');
  return { folder: dirname(real), only: basename(real), isRecursive, includesIgnored };
}

async function formsOf(reach: Reach, index: RepositoryIndex | undefined, { signal }: FilesContext): Promise<Forms> {
  const isWholeFolder = reach.only === undefined && reach.isRecursive && !reach.includesIgnored;
  if (!index || !isWholeFolder || surroundingsOf(reach.folder).isIgnored) return surveyForms(reach, signal);
  try {
    return await index.project.held(surveysOf).formsIn(reach, index.project.view(), signal);
  } catch (error) {
    if (!(error instanceof StaleSourceError)) throw error;
    return surveyForms(reach, signal);
  }
}

/** A file that has been saved since it was indexed gets no symbols, since they may have moved. */
function indexedSource(snapshot: Snapshot, real: string): Pick<Source, 'lines' | 'symbolAt'> | undefined {
  const path = pathWithin(snapshot.status.root, real);
  if (path === undefined || !snapshot.files.get(path)) return undefined;
  // A local variable would only repeat the line that declares it.
  const isNamed = ({ kind, visibility }: CodeSymbol): boolean =>
    visibility !== 'local' || (kind !== 'variable' && kind !== 'constant');
  try {
    return { lines: snapshot.linesOf(path), symbolAt: (line) => enclosingSymbol(snapshot, path, line, isNamed) };
  } catch (error) {
    if (error instanceof StaleSourceError) return undefined;
    throw error;
  }
}

function sourceOf(real: string, file: string, index: Opened | undefined): Source {
  const indexed = index && 'snapshot' in index ? indexedSource(index.snapshot, real) : undefined;
  const lines = indexed?.lines ?? readLines(real);
  const isText = typeof lines !== 'string';
  const placeholder = `(not shown: the file ${isText ? 'has just changed' : PROBLEMS[lines]})`;
  return { file, lines: isText ? lines : [], placeholder, symbolAt: indexed?.symbolAt ?? (() => undefined) };
}

function matchOf({ file, lines, placeholder, symbolAt }: Source, found: FileMatches, position: number): Match {
  const [previous, line = 0, next] = [-1, 0, 1].map((step) => found.lines[position + step]);
  const text = lines[line - 1];
  const start = found.starts[position] ?? 0;
  const before = Buffer.from(text?.slice(0, start) ?? '').toString('utf8', 0, start);
  return {
    file,
    line,
    column: before.length + 1,
    text: text ?? placeholder,
    symbol: symbolAt(line),
    lines,
    previous,
    next,
  };
}

function indexNotices(indexes: readonly Opened[]): Notice[] {
  const missing = indexes.find((index) => 'state' in index);
  if (!missing) return [];
  const cause = missing.state === 'indexing' ? 'the index is not ready' : 'the index cannot be opened';
  const note = `the search is complete, but symbols are missing, since ${cause} (${clipped(missing.reason, MAX_REASON_LENGTH)})`;
  return [{ state: missing.state, note }];
}

export async function findMatches(question: TextQuestion, context: FilesContext): Promise<Matches> {
  const { area, signal } = context;
  const { pattern, offset, limit } = question;
  const reach = reachOf(question, context);
  const opening = new Map<string, Promise<Opened>>();
  const indexAround = (real: string): Promise<Opened> | undefined => {
    const root = repositoryAround(area, real);
    if (root !== undefined && !opening.has(root)) opening.set(root, context.indexOf(root));
    return root === undefined ? undefined : opening.get(root);
  };

  // It is opened while ripgrep runs, and the search itself never waits for it.
  let home: RepositoryIndex | undefined;
  void indexAround(reach.folder)?.then((index) => (home = 'snapshot' in index ? index : undefined));
  const glob = reach.only === undefined ? question.glob : undefined;
  const { files, unread, fallbackReason } = await searchText(
    { pattern, reach, glob, located: offset + limit + 1 },
    { forms: () => formsOf(reach, home, context), signal },
  );

  let total = 0;
  const window: { found: FileMatches; first: number; real: string; source?: Source }[] = [];
  for (const found of files) {
    if (total + found.count > offset && total < offset + limit)
      window.push({ found, first: total, real: join(reach.folder, found.path) });
    total += found.count;
  }
  const byFolder = new Map([...new Set(window.map(({ real }) => dirname(real)))].map((key) => [key, indexAround(key)]));
  const indexes = new Map<string, Opened>();
  for (const [folder, index] of byFolder) if (index) indexes.set(folder, await index);

  const made = new Map<number, Match>();
  const make = (position: number): Match => {
    const place = window.find(({ found, first }) => position < first + found.count);
    if (!place) throw new RangeError(`Match ${position} is beyond those that were asked for.`);
    const { real, found, first } = place;
    place.source ??= sourceOf(real, shownPathOf(area, real), indexes.get(dirname(real)));
    const match = matchOf(place.source, found, position - first);
    made.set(position, match);
    return match;
  };
  const unreadPaths = unread.map((path) => shownPathOf(area, join(reach.folder, path)));
  return {
    total,
    fileCount: files.length,
    async selectsNoFile() {
      if (glob === undefined || total > 0) return false;
      const listed = await runJob('list', { reach, glob, includesFolders: false, includesHidden: true }, signal);
      return listed.entries.length === 0;
    },
    fallbackReason,
    notices: [...unreadNotices(unreadPaths), ...indexNotices([...indexes.values()])],
    at: (position) => made.get(position) ?? make(position),
  };
}
