/** Where a Go file uses the symbols that an advisory names. */
import type { UnresolvedSite } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { ReachEvidence } from '../model.js';

/** The name before the dot: the import's alias, or by convention the path's last part without its version. */
function qualifierOf(importLine: string, path: string): string {
  const alias = /([\p{L}\d_]+|\.)\s+["`]$/u.exec(importLine.slice(0, importLine.indexOf(path)))?.[1];
  if (alias !== undefined && alias !== 'import') return alias;
  const last = path.replace(/[/.]v\d+$/, '').replace(/^.*\//, '');
  return last.replace(/^go-|[-.]go$/, '');
}

/** `symbols` are `Function` or `Type.Method`. Without any, the whole package is meant. */
export function useOfSymbols(
  snapshot: Snapshot,
  file: string,
  path: string,
  symbols: readonly string[],
): ReachEvidence | undefined {
  const imports = snapshot.files.get(file)?.symbols.moduleOutline.imports ?? [];
  const facts = imports.find(({ specifier }) => specifier === path);
  if (!facts) return undefined;
  const lines = snapshot.linesOf(file);
  const qualifier = qualifierOf(lines[facts.line - 1] ?? '', path);
  const wordBefore = ({ line, column }: UnresolvedSite): string | undefined =>
    /([\p{L}\d_]*)\.$/u.exec(lines[line - 1]?.slice(0, column - 1) ?? '')?.[1];
  const calls = snapshot.externalIn(file);
  const qualified = calls.filter((site) => wordBefore(site) === qualifier);
  const used = [...facts.uses, ...qualified.map(({ name }) => name)];
  const evidence = (line: number, symbol: string): ReachEvidence => ({ path: file, line, text: `${path}.${symbol}` });

  const call = qualified.find(({ name }) => symbols.length === 0 || symbols.includes(name));
  if (call) return evidence(call.line, call.name);
  for (const symbol of symbols) {
    const [name = '', method] = symbol.split('.');
    // A function that is passed as a value has no call site.
    if (method === undefined && used.includes(name))
      return evidence(lines.findIndex((line) => line.includes(`${qualifier}.${name}`)) + 1 || facts.line, symbol);
    // A dependency's types are not in the graph, so the file must at least name the type or its constructor.
    if (method === undefined || !used.some((each) => each === name || each.startsWith(`New${name}`))) continue;
    const packages = imports.map(({ specifier, line }) => qualifierOf(lines[line - 1] ?? '', specifier));
    const site = calls.find((each) => each.name === method && !packages.includes(wordBefore(each) ?? ''));
    if (site) return evidence(site.line, symbol);
  }
  return undefined;
}
