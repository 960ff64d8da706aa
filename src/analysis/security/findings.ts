/** The security findings of a snapshot, each with the symbol that it lies in. */
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import { enclosingSymbol } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { DigestKind } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { createFileRules, type FileRules } from '../../workspace/file-rules.js';
import { folderOf } from '../../workspace/paths.js';
import { withholdingOf } from '../documents/outlines/formats.js';
import { COVERED_FAMILIES, scanCode } from './flows/index.js';
import type { CodeScan, SecurityFinding } from './model.js';
import { reachedFrom, type Region } from './reach.js';
import { secretsIn } from './secrets.js';

export interface OwnedFinding extends SecurityFinding {
  readonly symbol: CodeSymbol | undefined;
  /** The scanner that reported it, for one that came in as SARIF. */
  readonly tool?: string | undefined;
}

export interface Findings extends CodeScan {
  readonly findings: readonly OwnedFinding[];
}

// Far enough for a handler, a service and a helper.
const NEAR_DEPTH = 3;
const MAX_NEAR_FILES = 40;

const SECRETS: DigestKind = {
  name: 'secrets',
  applies: (path, file) => (file ? isOwn(file.info) : mayHoldSecrets(path)),
  compute(text, path) {
    const found = secretsIn(text, path);
    return found.length === 0 ? new Uint8Array() : Buffer.from(JSON.stringify(found));
  },
};

export function isOwn({ isGenerated, isVendored }: FileInfo): boolean {
  return !isGenerated && !isVendored;
}

/** For a file that is not source. */
export function isOwnPath(rules: FileRules, path: string): boolean {
  const { generated, vendored } = rules.labelsOf(path);
  return !generated && !vendored && rules.isIndexed(path);
}

export function mayHoldSecrets(path: string): boolean {
  return !['lock_file', 'data'].includes(withholdingOf(path) ?? '');
}

export function isScanned(info: FileInfo | undefined): boolean {
  return info !== undefined && isOwn(info) && !info.isTest && COVERED_FAMILIES.has(info.family);
}

/** A callback has no name to outlast an edit by, so it is what holds one. */
export function withOwner<Found extends SecurityFinding>(snapshot: Snapshot, finding: Found): Found & OwnedFinding {
  const isNamed = ({ kind, visibility, startLine, endLine }: CodeSymbol): boolean =>
    kind !== 'callback' && (visibility !== 'local' || endLine > startLine);
  return { ...finding, symbol: enclosingSymbol(snapshot, finding.path, finding.line, isNamed) };
}

export async function codeFindingsIn(
  snapshot: Snapshot,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<Findings> {
  const scanned = paths.filter((path) => isScanned(snapshot.files.get(path)?.info));
  const { findings, incomplete } =
    scanned.length > 0 ? await scanCode(snapshot, scanned, new Pacer(signal)) : { findings: [], incomplete: [] };
  return { findings: findings.map((finding) => withOwner(snapshot, finding)), incomplete };
}

/** Those of source files, read through the snapshot, so that it may be a variant. */
export function sourceSecretsIn(snapshot: Snapshot, paths: readonly string[]): OwnedFinding[] {
  const own = paths.flatMap((path) => snapshot.files.get(path)?.info ?? []).filter(isOwn);
  return own.flatMap(({ path }) =>
    secretsIn(snapshot.linesOf(path).join('\n'), path).map((finding) => withOwner(snapshot, finding)),
  );
}

/** The files that some code calls into, where a value that it has begun to pass on may do harm. */
export function filesCalledFrom(snapshot: Snapshot, starts: readonly Region[]): string[] {
  const { regions } = reachedFrom(snapshot, starts, NEAR_DEPTH, MAX_NEAR_FILES);
  return [...new Set(regions.flatMap(({ path, depth }) => (depth > 0 ? path : [])))].slice(0, MAX_NEAR_FILES);
}

const scans = new WeakMap<Snapshot, Promise<Findings>>();

/** Of the code alone. It is kept for the snapshot, so a scan that was not waited for serves the next call. */
export function allCodeFindings(snapshot: Snapshot, signal: AbortSignal): Promise<Findings> {
  const paths = (): string[] => snapshot.files.all().map(({ info }) => info.path);
  const scan = scans.get(snapshot) ?? codeFindingsIn(snapshot, paths(), signal);
  scans.set(snapshot, scan);
  scan.catch(() => scans.delete(snapshot));
  return scan;
}

/** Whether it is a key file that only the tests of its folder name, as Go's tests keep theirs. */
function isKeyOfTests(snapshot: Snapshot, path: string): boolean {
  if (!/\.(?:pem|key)$/.test(path)) return false;
  const [folder, name] = [folderOf(path), path.slice(path.lastIndexOf('/') + 1)];
  const naming = snapshot.files
    .all()
    .filter(
      ({ info }) => folderOf(info.path) === folder && snapshot.linesOf(info.path).some((line) => line.includes(name)),
    );
  return naming.length > 0 && naming.every(({ info }) => info.isTest);
}

export function ratedSecret(snapshot: Snapshot, finding: SecurityFinding): OwnedFinding {
  return withOwner(snapshot, isKeyOfTests(snapshot, finding.path) ? { ...finding, severity: 'low' } : finding);
}

/** In every text file of the working tree that git does not ignore. */
export async function allSecrets(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<OwnedFinding[]> {
  const rules = createFileRules(project.view().config);
  return [...(await project.digests(SECRETS, snapshot, report)).values()].flatMap(({ path, bytes }) => {
    if (bytes.length === 0 || !isOwnPath(rules, path)) return [];
    return (JSON.parse(Buffer.from(bytes).toString()) as SecurityFinding[]).map((finding) =>
      ratedSecret(snapshot, finding),
    );
  });
}
