/** Who calls a symbol: the sites that do, and apart from them the sites that might. */
import type { Breakage } from '../../../analysis/broken/breakage.js';
import { walkCalls, type Walk, type WalkedStep } from '../../../graph/call-walk.js';
import { possibleSitesOf, type CallStep } from '../../../graph/calls.js';
import { overriddenBy } from '../../../graph/hierarchy.js';
import { compareEdges, isCallKind, type CodeSymbol, type Edge, type UnresolvedSite } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { blindSpotsOf, missedNameNotices } from '../../../toolkit/blind-spots.js';
import { section, type Data, type Notice, type Row, type Section } from '../../../toolkit/report.js';
import { productionFirst, siteRow, spreadOf } from '../../../toolkit/rows/site-rows.js';
import type { Subject } from '../../../toolkit/symbol-lookup.js';
import { packagedLabelOf } from '../../../toolkit/rows/symbol-rows.js';
import { unnamedUseNotices } from '../../../toolkit/unnamed-uses.js';
import { counted } from '../../../toolkit/wording.js';
import { apartFromOldName, possibleSections } from './possible.js';

export interface Callers {
  readonly walk: Walk;
  /** Production code at depth 1, and beyond it. */
  readonly nearest: readonly Section[];
  readonly deeper: readonly Section[];
  readonly tests: readonly Section[];
  /** Where it is handed to other code, which may call it. */
  readonly values: Section;
  readonly possible: readonly Section[];
  readonly notices: readonly Notice[];
}

/** What a reader must know about a step that is not a plain, certain call. */
export function marksOf({ edge, route, evidence }: CallStep): string[] {
  return [
    ...(route === 'dispatch' ? [`via ${packagedLabelOf(edge.target)}`] : []),
    ...(edge.kind === 'may_call' ? ['may call'] : []),
    ...(evidence === 'inferred' ? ['guess'] : []),
  ];
}

export function stepData({ edge, route, evidence }: CallStep): Data {
  return { evidence, ...(route !== 'direct' && { route }), ...(route === 'dispatch' && { via: edge.target.id }) };
}

export function walkData({ depth, closesCycle }: WalkedStep): Data {
  return { ...(depth > 1 && { depth }), ...(closesCycle && { cycle: true }) };
}

export function depthsOf(steps: readonly WalkedStep[]): number[] {
  return Array.from({ length: steps.at(-1)?.depth ?? 1 }, (_, position) => position + 1);
}

export function atDepth(title: string, depth: number): string {
  return depth === 1 ? title : `${title} at depth ${depth}`;
}

export function walkNotices({ unfollowed }: Walk): Notice[] {
  const note = `${counted(unfollowed, 'symbol')} not followed further; lower depth, or start from one of them`;
  return unfollowed > 0 ? [{ state: 'truncated', note }] : [];
}

function callerRow(snapshot: Snapshot, step: WalkedStep): Row {
  const isDeep = step.depth > 1;
  const marks = [
    ...(isDeep ? [`calls ${packagedLabelOf(step.callee)}`] : []),
    ...marksOf(step),
    ...(step.closesCycle ? ['cycle'] : []),
  ];
  const data = { ...(isDeep && { callee: step.callee.id }), ...stepData(step), ...walkData(step) };
  return siteRow(snapshot, step.edge, marks, data);
}

/** A site can reach several of the symbols that a walk follows, and is listed for the first. */
function oncePerSite(steps: readonly WalkedStep[]): WalkedStep[] {
  const seen = new Set<string>();
  return steps.filter(({ edge }) => seen.size < seen.add(`${edge.source.file.path}:${edge.line}:${edge.column}`).size);
}

/** With `includesReads`, also the sites that may hand it on as a value. */
function possibleCalls(snapshot: Snapshot, symbol: CodeSymbol, includesReads = false): UnresolvedSite[] {
  const isRun = ({ kind, reason }: UnresolvedSite): boolean =>
    isCallKind(kind) ||
    (includesReads && kind === 'reads') ||
    (kind === 'binds' && reason === 'missing-export') ||
    (symbol.kind === 'property' && (kind === 'reads' || kind === 'writes'));
  return possibleSitesOf(snapshot, symbol).filter(isRun);
}

/** A variable or field may hold a function, so reading it counts. Reading a property is a call already. */
function valueUses(snapshot: Snapshot, declarations: readonly CodeSymbol[]): Edge[] {
  const handsOn = ({ kind, target }: Edge): boolean =>
    kind === 'references' || (kind === 'reads' && target.kind !== 'property');
  let uses: Edge[] = [];
  for (const symbol of declarations) {
    uses = uses.concat(snapshot.edgesTo(symbol).filter(handsOn));
    for (const base of overriddenBy(snapshot, symbol))
      uses = uses.concat(snapshot.edgesTo(base.symbol).filter(handsOn));
  }
  return uses.sort(compareEdges);
}

function deeperNotices(snapshot: Snapshot, deeper: readonly CodeSymbol[]): Notice[] {
  const count = deeper.filter((symbol) => possibleCalls(snapshot, symbol).length > 0).length;
  const note = `${count} of the callers may have more callers at unresolved sites; ask about one to see them`;
  return count > 0 ? [{ state: 'unconfirmed', note }] : [];
}

/** Stands where there is no direct caller in production code. */
function noneWording(certain: readonly WalkedStep[], isDoubtful: boolean): string {
  if (certain.some(({ depth, caller }) => depth === 1 && !caller.isTest)) return '';
  if (certain.length > 0) return 'callers: none resolved outside tests';
  return isDoubtful ? 'callers: none resolved' : 'no callers (reflection and code outside the repository are not seen)';
}

export function callersOfSubject(
  snapshot: Snapshot,
  { symbol, declarations }: Subject,
  depth: number,
  breakage: Breakage,
): Callers {
  const walk = walkCalls(snapshot, declarations, 'callers', depth);
  const certain = oncePerSite(walk.steps.filter(({ evidence }) => evidence !== 'inferred'));
  const guesses = oncePerSite(walk.steps.filter(({ evidence }) => evidence === 'inferred'));
  const values = productionFirst(valueUses(snapshot, declarations), (edge) => edge);
  const sites = possibleCalls(snapshot, symbol, certain.length + values.length === 0);
  const { isRenamed, unresolved } = apartFromOldName(breakage, symbol, sites);
  const isUnused = [...certain.map(({ edge }) => edge), ...values].every(
    ({ source }) => source.isTest && !symbol.isTest,
  );
  const blindSpots = [
    ...blindSpotsOf(snapshot, symbol, isUnused),
    ...unnamedUseNotices(snapshot, symbol, isUnused),
    ...(walk.steps.length + values.length === 0 && !isRenamed ? missedNameNotices(snapshot, symbol) : []),
  ];
  const isDoubtful = isRenamed || guesses.length + values.length + unresolved.length + blindSpots.length > 0;
  const none = noneWording(certain, isDoubtful);

  const sectionsAt = (level: number, isTest: boolean): Section[] =>
    [true, false].map((isDirect) => {
      const chosen = certain.filter(
        (step) => step.depth === level && step.caller.isTest === isTest && (step.route === 'direct') === isDirect,
      );
      const steps = productionFirst(chosen, ({ edge }) => edge);
      const title = `${isTest ? 'test ' : ''}callers${isDirect ? '' : ' by dispatch or through a value'}`;
      const heading = steps.length > 0 ? `${atDepth(title, level)}: ${spreadOf(steps.map(({ edge }) => edge))}` : '';
      const whenEmpty = level === 1 && isDirect && !isTest ? none : '';
      return section(
        isTest ? 'test_callers' : 'callers',
        heading,
        steps,
        (step) => callerRow(snapshot, step),
        whenEmpty,
      );
    });
  return {
    walk,
    nearest: sectionsAt(1, false),
    deeper: depthsOf(certain)
      .slice(1)
      .flatMap((level) => sectionsAt(level, false)),
    tests: depthsOf(certain).flatMap((level) => sectionsAt(level, true)),
    values: section('value_uses', `used as a value: ${spreadOf(values)}`, values, (edge) => siteRow(snapshot, edge)),
    possible: possibleSections(snapshot, 'possible_callers', guesses, (step) => callerRow(snapshot, step), unresolved),
    notices: [
      ...blindSpots,
      ...deeperNotices(snapshot, walk.followed.slice(declarations.length)),
      ...walkNotices(walk),
    ],
  };
}
