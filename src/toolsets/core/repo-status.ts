import { DOCUMENT_FORMATS, formatOf } from '../../analysis/documents/formats.js';
import { standingOf } from '../../analysis/ingestion/standing.js';
import { tenantOf, type Tenant } from '../../analysis/tenant.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { compareText } from '../../graph/model.js';
import type { SnapshotStatus } from '../../graph/snapshot.js';
import type { TierProblem } from '../../indexer/typed/reports.js';
import { SECTIONS } from '../../toolkit/arguments.js';
import { partialFiles } from '../../toolkit/blind-spots.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { statusData, statusText } from '../../toolkit/embedding-status.js';
import { detail, section, type Fact, type Listing, type Notice, type Part, type Row } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted } from '../../toolkit/wording.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { commitDateOf, readGitState, type GitState } from '../../workspace/git-state.js';

export interface TierContext {
  /** What holds this process's compiler tier back. */
  readonly tierProblems?: readonly TierProblem[] | undefined;
}

const PREVIEW = 10;
// Enough to see past syncs that wait, run or were stopped.
const SYNCS_READ = 10;
const MAX_WARNING_LENGTH = 400;

function countsOf(files: readonly IndexedFile[]): { text: string; data: Record<string, unknown> } {
  const calls = { resolved: 0, external: 0, through_values: 0, unresolved: 0 };
  let [symbols, edges] = [0, 0];
  for (const file of files) {
    const summary = file.links.summary();
    // A file's own symbol is not a declaration.
    symbols += file.symbols.count - 1;
    edges += summary.edgeCount;
    calls.resolved += summary.calls.resolved;
    calls.external += summary.calls.external;
    calls.through_values += summary.calls.throughValues;
    calls.unresolved += summary.calls.unresolved;
  }
  const total = calls.resolved + calls.external + calls.through_values + calls.unresolved;
  // Rounded down, so that 100% means all.
  const percent = total === 0 ? 100 : Math.floor((1000 * (calls.resolved + calls.external)) / total) / 10;
  const sizes = `${counted(files.length, 'file')}, ${counted(symbols, 'symbol')}, ${counted(edges, 'edge')}`;
  const split = `${calls.resolved} here, ${calls.external} external; ${calls.through_values} through local values, ${calls.unresolved} unresolved`;
  return {
    text: `${sizes}${total === 0 ? '' : `; ${percent}% of ${counted(total, 'call')} resolved (${split})`}`,
    data: { files: files.length, symbols, edges, calls: { total, ...calls, resolved_percent: percent } },
  };
}

/** The tier is `typed` once any file is, and the counts say how far that goes. */
function tierOf(files: readonly IndexedFile[]): { text: string; data: Record<string, unknown> } {
  const typedBy = files.map(({ links }) => links.summary().typedBy).filter((name) => name !== '');
  const compilers = [...new Set(typedBy)].sort(compareText);
  const data = { tier: typedBy.length > 0 ? 'typed' : 'syntactic', typed_files: typedBy.length, typed_by: compilers };
  const reach = ` in ${typedBy.length} of ${counted(files.length, 'file')} (${compilers.join(', ')})`;
  return { text: `tier ${data.tier}${typedBy.length > 0 ? reach : ''}`, data };
}

function commitFact(git: GitState | undefined, committedAt: string | null = null): Fact {
  if (!git) return { text: 'git: no repository', data: { git: null } };
  const { commit = null, branch = null, changed } = git;
  const head = commit === null ? 'no commit yet' : `${commit.slice(0, 12)} (${committedAt})`;
  const tree = changed.length === 0 ? 'clean' : 'uncommitted changes are indexed';
  return {
    text: `git: ${branch ?? 'detached'}, ${head}, ${tree}`,
    data: { git: { commit, branch, committed_at: committedAt, is_clean: changed.length === 0 } },
  };
}

/** A server's checkout has a branch and a date of its own, which say nothing of the source. */
async function syncParts({ name, revision, branch, syncedAt, syncs }: Tenant, root: string): Promise<Part[]> {
  const [{ runs }, date] = await Promise.all([syncs.history(SYNCS_READ), commitDateOf(root, revision)]);
  // A folder that has no history is given one commit, at time zero.
  const committedAt = date && Date.parse(date) > 0 ? date : null;
  const { state, last_failure } = standingOf(runs, true);
  const failure = last_failure && { ...last_failure, error: clipped(last_failure.error ?? '', MAX_WARNING_LENGTH) };
  const under =
    state === 'syncing' || state === 'queued' ? `; another sync is ${state === 'queued' ? state : 'running'}` : '';
  return [
    detail(`repository: ${name}`, { root: name }),
    {
      text: `git: ${branch === null ? '' : `${branch}, `}${revision.slice(0, 12)} (${committedAt ?? 'no history'})`,
      data: { git: { commit: revision, branch, committed_at: committedAt, is_clean: true } },
    },
    {
      text: `index: as synced ${syncedAt}, without later changes${under}`,
      data: {
        indexed_at: syncedAt,
        stale: failure !== null,
        freshness: 'sync',
        sync: { state, synced_at: syncedAt, last_failure: failure },
      },
    },
    ...(failure ? [{ state: 'stale', note: `the sync at ${failure.at} failed: ${failure.error}` } as const] : []),
  ];
}

async function worktreeParts(
  { root, indexedAt, unwatchedBecause }: SnapshotStatus,
  git: GitState | undefined,
): Promise<Part[]> {
  const indexed = new Date(indexedAt).toISOString();
  return [
    detail(`root: ${root}`, { root }),
    commitFact(git, git?.commit && (await commitDateOf(root, git.commit))),
    { text: `index: current, last changed ${indexed}`, data: { indexed_at: indexed, stale: false } },
    unwatchedBecause === undefined
      ? detail('changes: watched', { freshness: 'watch' })
      : detail(`changes: every file is checked before each answer, because ${unwatchedBecause}`, {
          freshness: 'walk',
          unwatched_because: unwatchedBecause,
        }),
  ];
}

/** By path alone, since documents are read only when a question needs them. */
function documentsFact({ project }: ToolContext): Fact {
  const { entries, config } = project.view();
  const rules = createFileRules(config);
  const paths = [...entries.keys()].filter((path) => formatOf(path) && rules.isIndexed(path));
  const counts = DOCUMENT_FORMATS.map(
    (format) => [format.name, paths.filter((path) => formatOf(path) === format).length] as const,
  ).filter(([, count]) => count > 0);
  const text = `documents: ${counts.map(([name, count]) => `${count} ${name}`).join(', ')}`;
  return detail(counts.length > 0 ? text : '', { documents: Object.fromEntries(counts) });
}

async function embeddingFact({ project }: ToolContext): Promise<Fact> {
  const { embeddingStatusIn } = await import('../../analysis/semantic/status.js');
  const status = await embeddingStatusIn(project);
  return detail(status.phase === 'off' ? '' : `embedding: ${statusText(status)}`, { embedding: statusData(status) });
}

function listing<Item>(name: string, title: string, items: readonly Item[], rowOf: (item: Item) => Row): Listing {
  return { name, sections: [section(name, `${title}: ${items.length}`, items, rowOf)], preview: PREVIEW };
}

export const repoStatus = defineTool({
  name: 'repo_status',
  toolset: 'core',
  title: 'Index status',
  description:
    'What the index covers: commit, languages, share of calls resolved, and broken or skipped files. Use when an answer seems incomplete. Saved edits are always included.',
  input: SECTIONS,
  async report(_, context: ToolContext & TierContext) {
    const { snapshot, cacheProblem, tierProblems = [] } = context;
    const { root, skipped, warnings: listingWarnings } = snapshot.status;
    const tenant = tenantOf(context.project);
    const git = tenant ? undefined : await readGitState(root);
    const files = snapshot.files.all();
    const languages = [...new Set(files.map(({ info }) => info.language))].sort(compareText);
    const warnings = new Set([...listingWarnings, ...files.flatMap(({ links }) => links.summary().warnings)]);
    const partial = partialFiles(snapshot);
    const whole = countsOf(files);
    const notices: Notice[] = [];
    if (partial.length > 0)
      notices.push({ state: 'partial', note: 'files with syntax errors keep their healthy parts' });
    for (const { state, message } of tierProblems) notices.push({ note: `compiler tier ${state}: ${message}` });
    for (const { extension, count } of snapshot.status.unreadKinds) {
      const reach = formatOf(extension) ? 'are read as documents, and their code is not linked' : 'are not read';
      notices.push({ note: `${extension} files ${reach} (${count} here)` });
    }
    if (files.length === 0) notices.push({ note: 'no source file is indexed; check the root and .sextant.yaml' });
    return [
      ...(await (tenant ? syncParts(tenant, root) : worktreeParts(snapshot.status, git))),
      detail('', { tier_problems: tierProblems }),
      detail(languages.length === 1 ? '' : `all: ${whole.text}`, whole.data),
      ...(cacheProblem === undefined ? [] : [detail(`cache: ${cacheProblem}`, { cache_problem: cacheProblem })]),
      {
        name: 'languages',
        sections: [
          section('languages', '', languages, (language) => {
            const written = files.filter(({ info }) => info.language === language);
            const [counts, tier] = [countsOf(written), tierOf(written)];
            return {
              text: `${language}: ${counts.text}; ${tier.text}`,
              data: { language, ...counts.data, ...tier.data },
            };
          }),
        ],
      },
      documentsFact(context),
      await embeddingFact(context),
      listing('uncommitted', 'uncommitted', git?.changed ?? [], (path) => ({ text: `  ${path}`, data: path })),
      listing('partial_files', 'files with syntax errors', partial, ({ path, errorLines }) => ({
        text: `  ${path}:${errorLines.join(',')}`,
        data: { file: path, error_lines: errorLines },
      })),
      listing('skipped_files', 'skipped', skipped, ({ path, reason }) => ({
        text: `  ${path} (${reason})`,
        data: { file: path, reason },
      })),
      listing('warnings', 'warnings', [...warnings].sort(compareText), (warning) => {
        const text = clipped(warning, MAX_WARNING_LENGTH);
        return { text: `  ${text}`, data: text };
      }),
      ...notices,
    ];
  },
});
