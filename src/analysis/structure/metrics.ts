/** Counts of a scope's files, symbols and edges. */
import { groupedBy } from '../../facts/grouping.js';
import { EDGE_KINDS, EVIDENCE, type CallCounts } from '../../facts/links.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { compareText, type CodeSymbol } from '../../graph/model.js';
import { isFunctionKind, linkTotalsOf, outlineOf } from './file-summary.js';
import { roleOf } from './roles.js';
import { fileAt, type Scope } from './scope.js';
import { Reach, testReachOf } from './test-reach.js';

export interface Size {
  readonly name: string;
  readonly files: number;
  readonly lines: number;
}

/** The commonest first, and none that is zero. */
export type Tally = Readonly<Record<string, number>>;

export interface Metrics {
  readonly symbols: Tally;
  readonly edges: Tally;
  readonly evidence: Tally;
  readonly calls: CallCounts;
  /** The rest is of the scope's subjects alone. */
  readonly documentation: { readonly documented: number; readonly total: number };
  readonly testReach: { readonly direct: number; readonly reached: number; readonly total: number };
  readonly longestFunctions: readonly CodeSymbol[];
}

const MAX_LONGEST = 50;

export function linesIn(files: readonly IndexedFile[]): number {
  return files.reduce((sum, file) => sum + outlineOf(file).lines, 0);
}

function sizesBy(files: readonly IndexedFile[], nameOf: (file: IndexedFile) => string): Size[] {
  return [...groupedBy(files, nameOf)]
    .map(([name, group]) => ({ name, files: group.length, lines: linesIn(group) }))
    .sort((a, b) => b.lines - a.lines || compareText(a.name, b.name));
}

export function languagesOf({ files }: Scope): Size[] {
  return sizesBy(files, ({ info }) => info.language);
}

export function rolesOf({ files }: Scope): Size[] {
  return sizesBy(files, ({ info }) => roleOf(info));
}

function tallyOf(counts: Iterable<readonly [string, number]>): Tally {
  const found = [...counts].filter(([, count]) => count > 0);
  return Object.fromEntries(found.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}

export function metricsOf(scope: Scope): Metrics {
  const symbols = new Map<string, number>();
  const calls = { resolved: 0, external: 0, throughValues: 0, unresolved: 0 };
  for (const file of scope.files) {
    // A file's own symbol is not a declaration.
    for (const kind of outlineOf(file).kinds.slice(1)) symbols.set(kind, (symbols.get(kind) ?? 0) + 1);
    const own = file.links.summary().calls;
    for (const key of ['resolved', 'external', 'throughValues', 'unresolved'] as const) calls[key] += own[key];
  }
  const totals = scope.files.map(linkTotalsOf);
  const summed = (names: readonly string[], field: 'byKind' | 'byEvidence'): Tally =>
    tallyOf(names.map((name, at) => [name, totals.reduce((sum, each) => sum + (each[field][at] ?? 0), 0)]));

  const documentation = { documented: 0, total: 0 };
  const functions: { node: number; at: number; length: number }[] = [];
  for (const node of scope.subjects) {
    const { kinds, lengths, publicCount, documentedCount } = outlineOf(fileAt(scope, node));
    documentation.total += publicCount;
    documentation.documented += documentedCount;
    for (const [at, kind] of kinds.entries())
      if (isFunctionKind(kind)) functions.push({ node, at, length: lengths[at] ?? 0 });
  }
  const reach = testReachOf(scope.snapshot);
  const reaching = (least: number): number =>
    functions.filter(({ node, at }) => (reach[node]?.[at] ?? 0) >= least).length;
  return {
    symbols: tallyOf(symbols),
    edges: summed(EDGE_KINDS, 'byKind'),
    evidence: summed(EVIDENCE, 'byEvidence'),
    calls,
    documentation,
    testReach: { direct: reaching(Reach.Direct), reached: reaching(Reach.Indirect), total: functions.length },
    longestFunctions: functions
      .sort((a, b) => b.length - a.length)
      .slice(0, MAX_LONGEST)
      .flatMap(({ node, at }) => fileAt(scope, node).symbols.all[at] ?? []),
  };
}
