/** What the names on one line of a file stand for. */
import { guessFor } from '../../graph/calls.js';
import { isBookkeepingKind, type CodeSymbol, type FileInfo, type SitePlace } from '../../graph/model.js';
import { enclosingSymbol, symbolsDeclaredOn } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { withValuesCalled } from '../../graph/value-flow.js';
import { wordPattern } from '../../toolkit/blind-spots.js';
import { excerptOf, GAP_WORDING } from '../../toolkit/rows/site-rows.js';

export interface Meaning {
  readonly name: string;
  readonly column: number;
  /** `unlinked` is a name that the graph has nothing on, and whose text does not show why. */
  readonly status: 'resolved' | 'declared' | 'possible' | 'unresolved' | 'local' | 'external' | 'unlinked';
  readonly target?: CodeSymbol;
  readonly evidence?: string;
  readonly explanation?: string;
}

/** The graph keeps no locals, and of dependencies only calls, imported names and bases. The text tells the rest. */
export function meaningOfUnlinked(
  snapshot: Snapshot,
  file: FileInfo,
  line: number,
  name: string,
  column: number,
): Meaning {
  const lines = snapshot.linesOf(file.path);
  const text = lines[line - 1] ?? '';
  const meaning = (status: Meaning['status'], explanation: string): Meaning => ({ name, column, status, explanation });
  const quote = (at: number): string => {
    const found = lines[at - 1] ?? '';
    return `line ${at}: ${excerptOf(found, found.indexOf(name) + 1)}`;
  };
  const externals = snapshot.externalIn(file.path).filter((site) => site.name === name);
  const binding = externals.find(({ kind }) => kind === 'binds');
  const fromImport = (at: number): Meaning =>
    meaning('external', `imported from outside the repository at ${quote(at)}`);
  const isMember = /(?<!\.)\.\s*$/.test(text.slice(0, column - 1));
  if (externals.some((site) => site.line === line && site.column === column))
    return binding && !isMember
      ? fromImport(binding.line)
      : meaning('external', 'declared by a built-in or a dependency');
  if (isMember) return meaning('external', 'a member of a built-in, a dependency or an unnamed type');

  const word = wordPattern(name).source;
  const binds = new RegExp(
    `\\b(?:const|let|var|for|as|lambda|catch)\\b[^=;]*${word}|(?<!\\.)${word}(?:, *\\w+)* *(?::?=(?!=)|\\)? *=>)`,
    'u',
  );
  const mentions = new RegExp(`(?<!\\.)${word}`, 'u');
  const isParameter = ({ signature }: CodeSymbol): boolean =>
    new RegExp(`[(,{*.] *${word}(?![.(])`, 'u').test(signature.slice(Math.max(signature.indexOf('('), 0)));
  let scope = enclosingSymbol(snapshot, file.path, line);
  for (; scope && scope.kind !== 'module' && scope.kind !== 'class'; scope = snapshot.parentOf(scope)) {
    const pattern = isParameter(scope) ? mentions : binds;
    for (let at = scope.line; at <= line; at++)
      if (pattern.test(lines[at - 1] ?? ''))
        return meaning('local', `a parameter or local variable, from ${quote(at)}`);
  }

  if (binding) return fromImport(binding.line);
  const symbols = snapshot.symbolsIn(file.path).slice(1);
  const isOutsideSymbols = (at: number): boolean => !symbols.some((each) => each.docLine <= at && at <= each.endLine);
  const isImport = (each: string): boolean => /\b(?:import|require)\b|^\s*(?:\w+ )?["\w][^\s()]*$/.test(each);
  const imported = lines.findIndex(
    (each, index) => mentions.test(each) && isImport(each) && isOutsideSymbols(index + 1),
  );
  if (imported >= 0) {
    const local = snapshot.edgesIn(file.path).find((edge) => edge.kind === 'imports' && edge.line === imported + 1);
    if (local) return { name, column, status: 'resolved', target: local.target, evidence: 'inferred' };
    return fromImport(imported + 1);
  }
  if (text.startsWith('(', column - 1 + name.length))
    return meaning('external', 'a built-in or a global of a dependency');
  return meaning('unlinked', 'not a name that the graph links: a built-in, a local, a keyword or plain text');
}

/** From left to right. A name with several targets appears once for each. */
export function meaningsOnLine(snapshot: Snapshot, file: FileInfo, line: number): Meaning[] {
  const isHere = (site: SitePlace): boolean => site.line === line && !isBookkeepingKind(site.kind);
  const declared = symbolsDeclaredOn(snapshot, file.path, line)
    .filter((symbol) => symbol.line === line && symbol.kind !== 'callback')
    .map((target): Meaning => ({ name: target.name, column: target.column, status: 'declared', target }));
  const edges = snapshot.edgesIn(file.path).filter((edge) => edge.line === line);
  const linked = withValuesCalled(snapshot, edges)
    .filter(isHere)
    .map(({ name, column, kind, target, evidence }): Meaning => {
      return { name, column, status: kind === 'may_call' ? 'possible' : 'resolved', target, evidence };
    });
  const unresolved = snapshot
    .unresolvedIn(file.path)
    .filter(isHere)
    .flatMap((site): Meaning[] => {
      const { name, column, reason } = site;
      if (reason === 'function-value') {
        const local = meaningOfUnlinked(snapshot, file, line, name, column);
        return [local.status === 'local' ? local : { name, column, status: 'local', explanation: GAP_WORDING[reason] }];
      }
      const target = guessFor(snapshot, site);
      return [
        { name, column, status: 'unresolved', explanation: GAP_WORDING[reason] },
        ...(target ? [{ name, column, status: 'possible' as const, target, evidence: 'inferred' }] : []),
      ];
    });
  return [...declared, ...unresolved, ...linked].sort((a, b) => a.column - b.column);
}
