/** The answer of the three searches. Invariant: it says how it ranked, and names what it could not search. */
import type { Query } from '../../analysis/semantic/closeness.js';
import { chunksIn, type ChunkedFile } from '../../analysis/semantic/corpus.js';
import type { Mode } from '../../analysis/semantic/fusion.js';
import { searchChunks } from '../../analysis/semantic/search.js';
import type { EmbeddingStatus } from '../../analysis/semantic/types.js';
import type { Chunk } from '../../search/chunks/split.js';
import { BYTES_PER_TOKEN, clampedTokens, DEFAULT_TOKENS } from '../../toolkit/budget.js';
import { howToChooseAModel, statusData, statusText } from '../../toolkit/embedding-status.js';
import { detail, section, type Notice, type Part, type Row } from '../../toolkit/report.js';
import type { AnswerFormat, KnownRepository, RepositoriesContext, ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, quoted, someOf, tagsOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { excerptData, excerptOf, excerptText } from './excerpt.js';
import { DEFAULT_TOP_K, pathPartOf, type SearchOptions } from './search-arguments.js';

interface Question extends SearchOptions {
  readonly query: Query;
  /** What is searched when no repository is named. */
  readonly reach: 'default' | 'all';
}

interface Match {
  readonly path: string;
  readonly isTest: boolean;
  readonly chunk: Chunk;
  readonly score: number;
  readonly points: number;
}

/** Plain data, so that it keeps nothing of a repository that has been closed since. */
interface Findings {
  readonly matches: readonly Match[];
  readonly mode: Mode;
  readonly status: EmbeddingStatus;
  readonly problem: string | undefined;
  readonly hasFilesToSearch: boolean;
}

const MAX_NAME_LENGTH = 80;
const MAX_REASON_LENGTH = 300;
const MAX_NAMES = 5;
// What a row takes beside its path, name and text, and what the rest of an answer takes.
const ROW_BYTES: Readonly<Record<AnswerFormat, number>> = { text: 50, json: 150 };
const FRAME_BYTES = 500;
// Less text than this shows nothing worth its cost.
const MIN_EXCERPT_BYTES = 60;

async function findingsIn({ project, snapshot, wait, signal }: ToolContext, question: Question): Promise<Findings> {
  const { query, top_k: count = DEFAULT_TOP_K, min_score: least = 0, mode = 'fused' } = question;
  const pathPart = pathPartOf(question.file_filter);
  const asked = { query, mode, count, pathPart, signal };
  const { hits, corpus, ...search } = await wait((report) => searchChunks(project, snapshot, asked, report));
  const split = new Map<ChunkedFile, Chunk[]>();
  const matches: Match[] = [];
  for (const { file, position, score, points } of hits) {
    if (matches.length >= count || score < least) break;
    if (!split.has(file)) split.set(file, chunksIn(snapshot, file));
    const [chunk, { path }] = [split.get(file)?.[position] as Chunk, file.info];
    // Of windows that overlap, the best one leads the reader to the rest.
    const isRepeat = (other: Match): boolean =>
      other.path === path && other.chunk.startLine <= chunk.endLine && chunk.startLine <= other.chunk.endLine;
    if (!matches.some(isRepeat)) matches.push({ path, isTest: file.role === 'test', chunk, score, points });
  }
  const hasFilesToSearch = corpus.files.some(({ info }) => info.path.includes(pathPart ?? ''));
  return { matches, mode: search.mode, status: search.status, problem: search.problem, hasFilesToSearch };
}

async function chosenBy(
  { repo_ids: ids, reach }: Question,
  context: RepositoriesContext,
): Promise<readonly KnownRepository[]> {
  const { repositories } = context;
  if (ids && ids.length > 0) {
    const named = await Promise.all(ids.map(async (id) => context.find(id)));
    return [...new Map(named.map((each) => [each.folder, each])).values()];
  }
  if (reach === 'all' || repositories.length <= 1) return repositories;
  const own = repositories.flatMap(({ isDefault, folder, worktrees }) =>
    isDefault ? folder : worktrees.filter((each) => each.isDefault).map((each) => each.folder),
  );
  if (own[0] !== undefined) return [await context.find(own[0])];
  const names = repositories.map(({ name }) => name);
  throw new InputError('missing_argument', `Give "repo_ids", from: ${someOf(names, 20)}. There is no default.`);
}

function noticeOf({ mode, status, problem }: Findings, asked: Mode | undefined): Notice | undefined {
  if (asked === 'lexical') return undefined;
  if (problem !== undefined)
    return { state: 'unavailable', note: `ranked by words alone: ${clipped(problem, MAX_REASON_LENGTH)}` };
  if (status.phase === 'off')
    return { note: `ranked by words alone, since no embedding model is set; ${howToChooseAModel(status)}` };
  if (status.chunks === status.embedded && status.chunks !== undefined) return undefined;
  const effect =
    mode === 'lexical' ? 'ranked by words alone' : 'chunks without a vector are found by their words alone';
  const state = status.phase === 'error' ? 'unavailable' : status.phase === 'indexing' ? 'indexing' : 'partial';
  return { state, note: `${effect}; embedding: ${statusText(status)}` };
}

function rowOf({ path, chunk, score, isTest }: Match, repo: string, showsRepo: boolean, bytes: number): Row {
  const { startLine, endLine } = chunk;
  const name = clipped(chunk.name, MAX_NAME_LENGTH);
  const room = bytes - Buffer.byteLength(`${showsRepo ? repo : ''}${path}${name}`);
  const excerpt = excerptOf(chunk.text, room < MIN_EXCERPT_BYTES ? 0 : room);
  const place = `${showsRepo ? `${repo}  ` : ''}${path}:${startLine}-${endLine}`;
  return {
    text: `${place}${name && `  ${name}`}  (${score.toFixed(2)})${tagsOf(isTest ? ['test'] : [])}${excerptText(excerpt)}`,
    data: {
      ...(showsRepo && { repo }),
      file: path,
      ...(name !== '' && { name }),
      start_line: startLine,
      end_line: endLine,
      score: Math.round(score * 1000) / 1000,
      ...(isTest && { labels: ['test'] }),
      ...excerptData(excerpt),
    },
  };
}

function whyNone(all: readonly Findings[], { file_filter: filter, min_score: least }: Question): string {
  if (all.length === 0) return 'no repository was searched';
  if (!all.some(({ hasFilesToSearch }) => hasFilesToSearch))
    return filter === undefined
      ? 'no file to search'
      : `no searched path contains ${quoted(filter)}; it is not a pattern`;
  return least ? `no chunk scores ${least} or more` : 'no chunk has a word of the query';
}

export async function searchReport(
  question: Question,
  context: RepositoriesContext,
  format: AnswerFormat,
): Promise<Part[]> {
  const { query, top_k: count = DEFAULT_TOP_K, max_tokens: maxTokens = DEFAULT_TOKENS } = question;
  if (query.text === '')
    throw new InputError(
      'missing_argument',
      query.isCode ? '"code" is empty; paste a snippet.' : '"query" is empty; say what the code does.',
    );
  const repositories = await chosenBy(question, context);
  const visits = await context.visit(repositories, (each) => findingsIn(each, question));
  const searched = visits.filter((each) => 'result' in each);
  const showsRepo = question.reach === 'all' || repositories.length > 1;
  const matches = searched
    .flatMap(({ repository, result }) => result.matches.map((match) => ({ match, repo: repository.name })))
    .sort((a, b) => b.match.points - a.match.points)
    .slice(0, count);
  const bytes = (clampedTokens(maxTokens) * BYTES_PER_TOKEN - FRAME_BYTES) / (matches.length || 1) - ROW_BYTES[format];

  const notices = new Map<string, Notice & { readonly names: string[] }>();
  for (const visit of visits) {
    const notice =
      'result' in visit
        ? noticeOf(visit.result, question.mode)
        : { state: visit.state, note: `not searched: ${clipped(visit.reason, MAX_REASON_LENGTH)}` };
    if (notice)
      notices.set(notice.note, {
        ...notice,
        names: [...(notices.get(notice.note)?.names ?? []), visit.repository.name],
      });
  }
  const modes = new Set(searched.map(({ result }) => result.mode));
  const reach = repositories.length > 1 ? ` in ${counted(searched.length, 'repository', 'repositories')}` : '';
  const none = whyNone(
    searched.map(({ result }) => result),
    question,
  );
  const rows = section(
    'items',
    `${counted(matches.length, 'match', 'matches')}${reach}`,
    matches,
    ({ match, repo }) => rowOf(match, repo, showsRepo, bytes),
    none,
  );
  return [
    { text: '', data: { ranked_by: modes.size > 1 ? 'mixed' : ([...modes][0] ?? 'none') } },
    detail('', {
      repositories: searched.map(({ repository, result }) => ({ repo: repository.name, ...statusData(result.status) })),
    }),
    { name: 'items', sections: [rows] },
    ...[...notices.values()].map(({ names, note, ...rest }) => ({
      ...rest,
      note: repositories.length > 1 ? `${someOf(names, MAX_NAMES)}: ${note}` : note,
    })),
  ];
}
