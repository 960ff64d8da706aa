/** The whole graph as flat records, in an order that depends on the files alone. */
import type { EdgeKind, Evidence } from '../facts/links.js';
import { guessFor } from './calls.js';
import { satisfiersOf } from './hierarchy.js';
import { compareEdges, compareSymbols, isBookkeepingKind, type CodeSymbol, type Edge } from './model.js';
import type { Snapshot } from './snapshot.js';
import { withValuesCalled } from './value-flow.js';

export interface SymbolRecord {
  readonly type: 'symbol';
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  readonly file: string;
  readonly line: number;
  readonly end_line: number;
  readonly signature: string;
  readonly summary: string;
  readonly visibility: string;
  readonly test: boolean;
}

export interface EdgeRecord {
  readonly type: 'edge';
  readonly kind: EdgeKind;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly name: string;
  readonly source: string;
  readonly target: string;
  readonly target_file: string;
  readonly target_line: number;
  readonly target_name: string;
  readonly evidence: Evidence;
}

export function* exportGraph(snapshot: Snapshot): Generator<SymbolRecord | EdgeRecord> {
  const edgesIn = edgeReader(snapshot);
  for (const { info, symbols } of snapshot.files.all()) {
    for (const symbol of symbols.all.toSorted(compareSymbols)) yield symbolRecord(symbol);
    for (const edge of edgesIn(info.path)) yield edgeRecord(edge);
  }
}

/** Gives a file's edges, sorted, with those that are not stored: followed values, implicit interfaces and guesses. */
export function edgeReader(snapshot: Snapshot): (path: string) => Edge[] {
  const implicit = implicitImplementations(snapshot);
  const guesses = new Map<string, CodeSymbol | undefined>();
  return (path) => {
    const edges = [
      ...withValuesCalled(snapshot, snapshot.edgesIn(path)).filter((edge) => !isBookkeepingKind(edge.kind)),
      ...(implicit.get(path) ?? []),
    ];
    for (const site of snapshot.unresolvedIn(path)) {
      const key = `${site.source.file.family} ${site.source.isTest} ${site.kind} ${site.reason} ${site.name}`;
      if (!guesses.has(key)) guesses.set(key, guessFor(snapshot, site));
      const target = guesses.get(key);
      if (target) edges.push({ ...site, target, evidence: 'inferred', isExact: false });
    }
    return edges.sort(compareEdges);
  };
}

/** By the file of the type that satisfies. */
function implicitImplementations(snapshot: Snapshot): Map<string, Edge[]> {
  const byFile = new Map<string, Edge[]>();
  for (const { symbols } of snapshot.files.all()) {
    for (const target of symbols.all.filter(({ kind }) => kind === 'interface')) {
      for (const { symbol: source, evidence } of satisfiersOf(snapshot, target)) {
        const edges = byFile.get(source.file.path) ?? [];
        edges.push({
          source,
          target,
          kind: 'implements',
          line: source.line,
          column: source.column,
          name: target.name,
          evidence,
          isExact: false,
        });
        byFile.set(source.file.path, edges);
      }
    }
  }
  return byFile;
}

function symbolRecord({
  id,
  name,
  kind,
  file,
  line,
  endLine,
  signature,
  summary,
  visibility,
  isTest,
}: CodeSymbol): SymbolRecord {
  return {
    type: 'symbol',
    id,
    name,
    kind,
    file: file.path,
    line,
    end_line: endLine,
    signature,
    summary,
    visibility,
    test: isTest,
  };
}

function edgeRecord({ kind, source, target, line, column, name, evidence }: Edge): EdgeRecord {
  return {
    type: 'edge',
    kind,
    file: source.file.path,
    line,
    column,
    name,
    source: source.id,
    target: target.id,
    target_file: target.file.path,
    target_line: target.line,
    target_name: target.name,
    evidence,
  };
}
