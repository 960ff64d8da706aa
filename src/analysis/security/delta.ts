/** What a change does to security. Findings are matched by rule, symbol and file, so a shifted line is no news. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { textOn } from '../change/contents.js';
import type { Change } from '../change/model.js';
import {
  codeFindingsIn,
  filesCalledFrom,
  isOwnPath,
  isScanned,
  mayHoldSecrets,
  ratedSecret,
  sourceSecretsIn,
  type OwnedFinding,
} from './findings.js';
import { sensitiveOperationsIn } from './flows/index.js';
import type { SensitiveOperation } from './model.js';
import { holds, regionOf } from './reach.js';
import { secretsIn } from './secrets.js';
import { Suppressions } from './suppressions.js';

export interface SecurityDelta {
  readonly introduced: readonly OwnedFinding[];
  readonly fixed: readonly OwnedFinding[];
  /** In the changed files and in those that they call. */
  readonly unchanged: number;
  readonly touched: readonly { readonly symbol: CodeSymbol; readonly operations: readonly SensitiveOperation[] }[];
  readonly incomplete: readonly string[];
}

/** Neither graph has their text. */
function secretsBesideSource(project: Project, change: Change): OwnedFinding[] {
  const { files, after } = change;
  const rules = createFileRules(project.view().config);
  return files
    .filter(
      ({ path, status, isBinary }) =>
        status !== 'removed' && !isBinary && !after.files.get(path) && mayHoldSecrets(path) && isOwnPath(rules, path),
    )
    .flatMap(({ path, hunks }) =>
      secretsIn(textOn(project, change, 'after', path) ?? '', path)
        .filter(({ line }) => hunks.some(({ after: { start, end } }) => start <= line && line <= end))
        .map((finding) => ratedSecret(after, finding)),
    );
}

export async function securityDeltaOf(project: Project, change: Change): Promise<SecurityDelta> {
  const { before, after, files, symbols } = change;
  const newPaths = new Map(files.map(({ path, oldPath = path }) => [oldPath, path]));
  const calledOn = (side: 'before' | 'after'): string[] =>
    filesCalledFrom(
      change[side],
      symbols
        .flatMap((each) => each[side] ?? [])
        .filter(({ file }) => isScanned(file))
        .map(regionOf),
    );
  const called = [...calledOn('before'), ...calledOn('after')];
  const suppressions = await Suppressions.of(project);
  const isLive = ({ rule, path, symbol }: OwnedFinding): boolean =>
    !suppressions.covering({ ids: [rule], path, symbol: symbol?.qualifiedName });
  const scan = async (
    snapshot: Snapshot,
    changed: readonly string[],
  ): Promise<{ findings: OwnedFinding[]; incomplete: readonly string[] }> => {
    const { findings, incomplete } = await codeFindingsIn(
      snapshot,
      [...new Set([...changed, ...called])],
      project.signal,
    );
    return { findings: [...findings, ...sourceSecretsIn(snapshot, changed)].filter(isLive), incomplete };
  };
  const [old, now] = [await scan(before, [...newPaths.keys()]), await scan(after, [...newPaths.values()])];

  const lineOf = (snapshot: Snapshot, { path, line }: OwnedFinding): string =>
    snapshot.linesOf(path)[line - 1]?.trim() ?? '';
  let [gone, come] = [old.findings, now.findings];
  // The same line pairs first, and then any of that symbol. The same line under another name has only been renamed.
  for (const [usesSymbol, usesLine] of [
    [true, true],
    [true, false],
    [false, true],
  ]) {
    const keyOf = (snapshot: Snapshot, finding: OwnedFinding, path: string): string =>
      JSON.stringify([
        finding.rule,
        finding.severity,
        path,
        usesSymbol && finding.symbol?.qualifiedName,
        usesLine && lineOf(snapshot, finding),
      ]);
    const waiting = groupedBy(gone, (finding) => keyOf(before, finding, newPaths.get(finding.path) ?? finding.path));
    come = come.filter((finding) => !waiting.get(keyOf(after, finding, finding.path))?.pop());
    gone = [...waiting.values()].flat();
  }

  const touched = [];
  const operationsByPath = new Map<string, readonly SensitiveOperation[]>();
  for (const symbol of symbols
    .flatMap((each) => each.after ?? [])
    .filter(({ file, kind }) => kind !== 'module' && isScanned(file))) {
    const { path } = symbol.file;
    const inFile = operationsByPath.get(path) ?? (await sensitiveOperationsIn(after, path));
    operationsByPath.set(path, inFile);
    const operations = inFile.filter((each) => holds(regionOf(symbol), each));
    if (operations.length > 0) touched.push({ symbol, operations });
  }
  return {
    introduced: [...come, ...secretsBesideSource(project, change).filter(isLive)],
    fixed: gone,
    unchanged: now.findings.length - come.length,
    touched,
    incomplete: now.incomplete.filter((path) => [...newPaths.values()].includes(path)),
  };
}

/** The high and critical findings that the change brings. */
export function seriousOf({ introduced }: SecurityDelta): OwnedFinding[] {
  return introduced.filter(({ severity }) => severity === 'high' || severity === 'critical');
}
