/** Checks a case against the graph of its files. The format is in `test/cases/README.md`. */
import { exportGraph, type EdgeRecord, type SymbolRecord } from '../../src/graph/export.js';
import type { Snapshot } from '../../src/graph/snapshot.js';
import { openIndexer } from './graph.js';
import { parseArchive, unpack, type ArchiveFile } from './txtar.js';

interface Graph {
  snapshot: Snapshot;
  symbols: SymbolRecord[];
  edges: EdgeRecord[];
}

/** Returns what is wrong, or undefined. */
type Check = (graph: Graph) => string | undefined;

function headCheck(text: string, paths: string[]): Check {
  const match =
    /^(?<verb>calls|never) (?<file>.+):(?<line>\d+) -> (?<target>.+):(?<name>\S+)$/.exec(text) ??
    /^(?<verb>imports) (?<file>.+) -> (?<target>.+)$/.exec(text) ??
    /^(?<verb>declares) (?<file>.+):(?<line>\d+) (?<name>\S+)$/.exec(text) ??
    /^(?<verb>absent) (?<file>.+)$/.exec(text);
  if (!match) throw new Error(`Not an expectation: ${text}`);
  const { verb, file, line, target, name } = match.groups!;
  // A mistyped path would make `never` hold for the wrong reason.
  if (verb !== 'absent' && [file, target].some((path) => path && !paths.includes(path)))
    throw new Error(`No such file: ${text}`);
  const holds = ({ symbols, edges }: Graph) => {
    if (verb === 'absent')
      return !symbols.some((each) => each.file === file) && !edges.some((each) => each.target_file === file);
    if (verb === 'declares')
      return symbols.some((each) => each.file === file && each.line === Number(line) && each.name === name);
    const joining = edges.filter((edge) => edge.file === file && edge.target_file === target);
    if (verb === 'imports') return joining.some((edge) => edge.kind === 'imports');
    const calls = joining.filter((edge) => edge.kind === 'calls' || edge.kind === 'instantiates');
    return calls.some((edge) => edge.line === Number(line) && edge.target_name === name) === (verb === 'calls');
  };
  return (graph) => (holds(graph) ? undefined : text);
}

function markerCheck(text: string, file: string, line: number): Check {
  const [, kind, name, written] = /^(\w+) (\S+) -> (.+)$/.exec(text) ?? [];
  if (!written) throw new Error(`Not a marker: ${file}:${line} ${text}`);
  return ({ snapshot, edges }) => {
    const isHere = (site: { line: number; name: string; kind: string }) =>
      site.line === line && site.name === name && site.kind === kind;
    const targets = edges
      .filter((edge) => edge.file === file && isHere(edge))
      .map((edge) => edge.target.replace(new RegExp(`^${file}#`), ''));
    const gaps = snapshot
      .unresolvedIn(file)
      .filter(isHere)
      .map((site) => `?${site.reason}`);
    const found = [...new Set([...targets, ...gaps])].sort().join(', ') || 'none';
    // A mistyped name would make `none` hold for the wrong reason.
    const isSpelled = snapshot
      .linesOf(file)
      [line - 1].split(/(?:\/\/|#)@/)[0]
      .includes(name);
    return isSpelled && found === written.split(', ').sort().join(', ')
      ? undefined
      : `${file}:${line} ${text} (found ${found})`;
  };
}

function markerChecks({ path, text }: ArchiveFile) {
  return text.split('\n').flatMap((source, index) => {
    const markers = /(?:\/\/|#)@ (.+)$/.exec(source)?.[1].split(/\s*;\s*/) ?? [];
    return markers.map((marker) => markerCheck(marker, path, index + 1));
  });
}

/** The expectations that do not hold. */
export async function failuresOf(archive: string) {
  const { head, files } = parseArchive(archive);
  const paths = files.map((file) => file.path);
  const inHead = head.includes('') ? head.slice(head.indexOf('')).filter(Boolean) : [];
  const checks = [...inHead.map((text) => headCheck(text, paths)), ...files.flatMap(markerChecks)];
  if (checks.length === 0) throw new Error('The case expects nothing.');

  const snapshot = await openIndexer(unpack(archive)).refresh();
  const records = [...exportGraph(snapshot)];
  const symbols = records.filter((record) => record.type === 'symbol');
  const edges = records.filter((record) => record.type === 'edge').filter((edge) => edge.evidence !== 'inferred');
  const crashes = snapshot.files
    .all()
    .flatMap(({ links }) => links.summary().warnings.filter((line) => line.includes('could not be linked')));
  return [...crashes, ...checks.flatMap((check) => check({ snapshot, symbols, edges }) ?? [])];
}
