/** All that the graph and the history say of a change. */
import { isMember, ownerOf } from '../../../graph/hierarchy.js';
import { compareSymbols, type CodeSymbol, type Edge } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { History } from '../../history/model.js';
import { riskOf, type Risk } from '../../risk/risk.js';
import { selectTests, type TestSelection } from '../../tests/selection.js';
import type { Change, SymbolChange } from '../model.js';
import { symbolOf } from '../symbol-changes.js';
import { blastRadiusOf, type BlastRadius } from './blast-radius.js';
import { brokenBy, type BrokenReferences } from './broken-references.js';
import { uneditedCallsOf, uneditedOverridesOf, type UneditedOverride } from './signature-users.js';

export type RiskLevel = Risk['level'];

export interface Findings extends BrokenReferences {
  readonly uneditedCalls: readonly Edge[];
  readonly uneditedOverrides: readonly UneditedOverride[];
  readonly blastRadius: BlastRadius;
  readonly selection: TestSelection;
  readonly exportedUntested: readonly CodeSymbol[];
}

export interface Review extends Findings {
  readonly change: Change;
  /** The highest first. */
  readonly risks: ReadonlyMap<SymbolChange, Risk>;
  /** How many more symbols could have been rated. */
  readonly unrated: number;
  /** That of the riskiest symbol, or high when a reference is broken. */
  readonly level: RiskLevel;
}

function isExported(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const owner = isMember(symbol) ? ownerOf(snapshot, symbol) : undefined;
  return !symbol.file.isVendored && [symbol, owner ?? symbol].every(({ visibility }) => visibility === 'public');
}

const findingsByChange = new WeakMap<Change, Findings>();

function findingsOf(change: Change): Findings {
  let findings = findingsByChange.get(change);
  if (findings) return findings;
  const selection = selectTests(change);
  findings = {
    ...brokenBy(change),
    uneditedCalls: uneditedCallsOf(change),
    uneditedOverrides: uneditedOverridesOf(change),
    blastRadius: blastRadiusOf(change),
    selection,
    exportedUntested: selection.untested.filter((symbol) => isExported(change.after, symbol)),
  };
  findingsByChange.set(change, findings);
  return findings;
}

/** Past `maxRated` symbols, those that the most files use are rated. */
export function reviewOf(change: Change, history: History, maxRated: number): Review {
  const findings = findingsOf(change);
  const sideOf = ({ after }: SymbolChange): Snapshot => (after ? change.after : change.before);
  // What has only moved to another file is rated there.
  const moved = new Set(
    findings.removals.filter(({ former, successor }) => successor?.name === former.name).map(({ former }) => former),
  );
  const candidates = change.symbols
    .map((each) => ({ each, symbol: symbolOf(each) }))
    .filter(({ symbol }) => symbol.kind !== 'module' && !symbol.isTest && !moved.has(symbol))
    .map(({ each, symbol }) => ({ each, symbol, users: sideOf(each).referringFileCount(symbol) }))
    .sort((a, b) => b.users - a.users);
  const rated = candidates
    .slice(0, maxRated)
    .map(({ each, symbol }) => ({ each, symbol, risk: riskOf(sideOf(each), symbol, history) }))
    .sort((a, b) => b.risk.score - a.risk.score || compareSymbols(a.symbol, b.symbol));
  return {
    ...findings,
    change,
    risks: new Map(rated.map(({ each, risk }) => [each, risk])),
    unrated: candidates.length - rated.length,
    level: findings.broken.length > 0 ? 'high' : (rated[0]?.risk.level ?? 'low'),
  };
}
