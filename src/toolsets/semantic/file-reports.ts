/** The answers of `list_indexed_files` and `get_file_chunks`. */
import { chunkCorpusOf, chunksIn, type ChunkCorpus, type ChunkedFile } from '../../analysis/semantic/corpus.js';
import { problemOf } from '../../analysis/semantic/search.js';
import { vectorsOf } from '../../analysis/semantic/vectors.js';
import { BYTES_PER_TOKEN, clampedTokens, DEFAULT_TOKENS } from '../../toolkit/budget.js';
import { statusData, statusText } from '../../toolkit/embedding-status.js';
import { existsOnDisk, notIndexed, workspacePathOf } from '../../toolkit/file-lookup.js';
import { section, type Part } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { excerptData, excerptOf, excerptText } from './excerpt.js';
import { pathPartOf } from './search-arguments.js';

const MAX_NAME_LENGTH = 80;
// What an answer takes beside the text of one chunk.
const FRAME_BYTES = 600;

function corpusIn({ project, snapshot, wait }: ToolContext): Promise<ChunkCorpus> {
  return wait((report) => chunkCorpusOf(project, snapshot, report));
}

export async function filesReport(filter: string | undefined, context: ToolContext): Promise<Part[]> {
  const { project, signal, wait } = context;
  const corpus = await corpusIn(context);
  const worktree = vectorsOf(project);
  const problem = await wait(() =>
    worktree.attempt(signal, (limited) => worktree.forQuestion(corpus, limited)).then(() => undefined, problemOf),
  );
  const status = {
    ...(await worktree.sharedStatus()),
    ...(problem !== undefined && { phase: 'error' as const, error: problem }),
  };
  const files = corpus.files.filter(({ info }) => info.path.includes(pathPartOf(filter) ?? ''));
  const chunks = files.reduce((sum, { table }) => sum + table.count, 0);
  const rows = section(
    'files',
    `${counted(files.length, 'file')}, ${counted(chunks, 'chunk')}`,
    files,
    ({ info: { path }, table }) => ({
      group: `${folderOf(path) || '.'}/`,
      text: `${baseNameOf(path)} (${table.count})`,
      isInline: true,
      data: { file: path, chunks: table.count },
    }),
    filter === undefined ? 'no file is searched' : `no searched path contains ${quoted(filter)}; it is not a pattern`,
  );
  return [
    { text: `embedding: ${statusText(status)}`, data: { embedding: statusData(status), chunks } },
    { name: 'files', sections: [rows] },
  ];
}

function fileNamed(corpus: ChunkCorpus, { snapshot }: ToolContext, written: string): ChunkedFile {
  const path = workspacePathOf(snapshot, written);
  const exact = corpus.files[corpus.numberOf(path) ?? -1];
  if (exact) return exact;
  if (existsOnDisk(snapshot, path)) {
    const reason = 'folders, empty, generated and vendored files, lock files, data and secrets have none';
    throw new InputError('not_indexed', `${quoted(written)} has no chunks: ${reason}.`);
  }
  const [only, ...others] = corpus.files.filter(({ info }) => info.path.endsWith(`/${path}`));
  if (!only) throw notIndexed(snapshot, written);
  if (others.length === 0) return only;
  const paths = [only, ...others].map(({ info }) => info.path);
  throw new InputError('ambiguous_file', `${quoted(written)} ends several paths; give one of: ${someOf(paths, 10)}.`);
}

export async function chunksReport(
  written: string,
  maxTokens: number | undefined,
  context: ToolContext,
): Promise<Part[]> {
  const file = fileNamed(await corpusIn(context), context, written);
  const chunks = chunksIn(context.snapshot, file);
  const bytes = clampedTokens(maxTokens ?? DEFAULT_TOKENS) * BYTES_PER_TOKEN - FRAME_BYTES;
  const rows = section('chunks', `${file.info.path}: ${counted(chunks.length, 'chunk')}`, chunks, (chunk) => {
    const { startLine, endLine } = chunk;
    const [name, excerpt] = [clipped(chunk.name, MAX_NAME_LENGTH), excerptOf(chunk.text, bytes)];
    return {
      text: `${startLine}-${endLine}${name && `  ${name}`}${excerptText(excerpt)}`,
      data: { ...(name !== '' && { name }), start_line: startLine, end_line: endLine, ...excerptData(excerpt) },
    };
  });
  return [
    { text: '', data: { file: file.info.path } },
    { name: 'chunks', sections: [rows] },
  ];
}
