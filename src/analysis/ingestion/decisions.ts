/**
 * What became of each file that was listed.
 *
 * Invariant: a file has exactly one outcome, so counts of outcomes add up to the files scanned.
 */
import type { Snapshot } from '../../graph/snapshot.js';
import type { DigestKind } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { Entry } from '../../indexer/entry.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { CONFIG_FILE, type WorkspaceConfig } from '../../workspace/config.js';
import { createFileRules, type Exclusion } from '../../workspace/file-rules.js';
import { comparePaths } from '../../workspace/paths.js';
import type { SkipReason } from '../../workspace/source-text.js';
import { documentsOf, type DocumentFile } from '../documents/documents.js';
import { textFormatOf, withholdingIn, withholdingOf, type Withholding } from '../documents/outlines/formats.js';

export type Outcome = 'indexed' | 'skipped' | 'failed' | 'unprocessed';

export interface Decision {
  readonly path: string;
  readonly outcome: Outcome;
  /** One snake_case word. */
  readonly reason: string;
  /** What a person needs to know to change it. */
  readonly detail: string;
  /** The size on disk, for a regular file. */
  readonly bytes?: number | undefined;
  /** Set for an indexed file that has syntax errors. */
  readonly isPartial?: boolean;
}

export type Verdict = Omit<Decision, 'path' | 'bytes'>;

const DETAILS: Readonly<Record<Exclude<SkipReason, 'oversized'>, string>> = {
  binary: 'its content is not text',
  minified: 'its name or its long lines of code show that it is minified',
  unreadable: 'it cannot be opened, or its name is not UTF-8',
  'link-outside-root': 'a link leads out of the root, and is not followed',
  'broken-link': 'a link to nothing',
  'special-file': 'a pipe, socket or device',
  'linked-worktree': 'another worktree of this repository, which would double every symbol',
};

const WITHHELD: Readonly<Record<Withholding, Verdict>> = {
  lock_file: { outcome: 'skipped', reason: 'lock_file', detail: 'a package manager writes it' },
  secret: {
    outcome: 'skipped',
    reason: 'secret',
    detail: 'its name or a private key in it shows that it holds secrets',
  },
  data: { outcome: 'skipped', reason: 'no_language', detail: 'it is data, which no language or format reads' },
};
/** Holds the reason for which a text file is withheld, if there is one. */
const TEXTS: DigestKind = {
  name: 'texts',
  applies: (path, file) => !file && textFormatOf(path) !== undefined,
  compute: (text, path) => new TextEncoder().encode(withholdingIn(text, path) ?? ''),
};
const UNPROCESSED: Verdict = {
  outcome: 'unprocessed',
  reason: 'pending',
  detail: 'it changed during this question; ask again',
};
const PARSE_FAILURE = 'could not be parsed: ';

/** `problem` is why the indexer or a digest did not take the file. */
export function verdictOfProblem(problem: string, { maxFileBytes }: WorkspaceConfig): Verdict {
  if (problem === 'oversized')
    return {
      outcome: 'skipped',
      reason: problem,
      detail: `over the limit of ${maxFileBytes} bytes, which ${CONFIG_FILE} can raise`,
    };
  if (!Object.hasOwn(DETAILS, problem))
    return { outcome: 'failed', reason: 'parse_failure', detail: problem.replace(PARSE_FAILURE, '') };
  const detail = DETAILS[problem as keyof typeof DETAILS];
  return { outcome: problem === 'unreadable' ? 'failed' : 'skipped', reason: problem.replaceAll('-', '_'), detail };
}

function verdictOfExclusion({ setting, pattern, isOfServer }: Exclusion): Verdict {
  const cause = pattern === undefined ? 'no pattern of include matches it' : `${setting} has "${pattern}"`;
  return {
    outcome: 'skipped',
    reason: 'excluded',
    detail: `${isOfServer ? "the repository's settings" : CONFIG_FILE}: ${cause}`,
  };
}

function indexedAs(
  reason: 'source' | 'document' | 'text',
  labels: readonly (string | false)[],
  problem: string | undefined,
): Verdict {
  const detail = [...labels, problem ?? false].filter((label) => label !== false).join(', ');
  return { outcome: 'indexed', reason, detail, isPartial: problem !== undefined };
}

function verdictOfDocument({ format, hash, problem, entries }: DocumentFile, config: WorkspaceConfig): Verdict {
  if (problem === undefined || entries.length > 0) return indexedAs('document', [format], problem);
  return verdictOfProblem(hash === '' ? problem.replace(/^skipped \((.*)\)$/, '$1') : problem, config);
}

/** By path. Among them may be folders that the listing could not or would not enter. */
export async function decisionsOf(project: Project, snapshot: Snapshot, report: ProgressListener): Promise<Decision[]> {
  const documents = await documentsOf(project, snapshot, report);
  const texts = await project.digests(TEXTS, snapshot, report);
  const { entries, config } = project.view();
  const rules = createFileRules(config);

  const verdictOf = (path: string, entry: Entry): Verdict => {
    const info = snapshot.files.get(path)?.info;
    if (info) {
      const labels = [
        info.language,
        info.isTest && 'test',
        info.isGenerated && 'generated',
        info.isVendored && 'vendored',
      ];
      const [line] = info.errorLines;
      return indexedAs('source', labels, line === undefined ? undefined : `with a syntax error on line ${line}`);
    }
    const exclusion = rules.exclusionOf(path);
    if (exclusion) return verdictOfExclusion(exclusion);
    if (entry.skipped !== undefined) return verdictOfProblem(entry.skipped, config);
    const document = documents.file(path);
    if (document) return verdictOfDocument(document, config);
    const text = texts.get(path);
    if (text?.problem !== undefined) return verdictOfProblem(text.problem, config);
    const withholding = text ? (new TextDecoder().decode(text.bytes) as Withholding | '') : withholdingOf(path);
    if (withholding) return WITHHELD[withholding];
    return text ? indexedAs('text', [textFormatOf(path)?.name ?? false], undefined) : UNPROCESSED;
  };

  const decisions: Decision[] = [...entries].map(([path, entry]) => ({
    path,
    ...verdictOf(path, entry),
    bytes: entry.size,
  }));
  for (const { path, reason } of snapshot.status.skipped)
    if (!entries.has(path)) decisions.push({ path, ...verdictOfProblem(reason, config) });
  return decisions.sort((a, b) => comparePaths(a.path, b.path));
}
